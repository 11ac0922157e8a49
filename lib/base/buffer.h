// A growing string.
#pragma once

#include <stddef.h>

#include "base/arena.h"
#include "base/error.h"

// Starts zeroed. `text` is NUL-terminated after any call below.
typedef struct {
    char *text;
    size_t length, capacity;
} Buffer;

void buffer_clear(Buffer *buffer);
void buffer_add(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
PRINTF_LIKE(2) void buffer_format(Buffer *buffer, const char *format, ...);

// Adds a token, after a space unless it is the first.
void buffer_add_token(Buffer *buffer, const char *token);

// Frees the buffer, and returns a copy of what it held.
[[gnu::returns_nonnull]] char *buffer_finish(Buffer *buffer, Arena *arena);

void buffer_free(Buffer *buffer);
