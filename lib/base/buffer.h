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
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// Adds a token, after a space unless it is the first.
void buffer_add_token(Buffer *buffer, const char *token);

// Frees the buffer, and returns a copy of what it held.
char *buffer_finish(Buffer *buffer, Arena *arena) __attribute__((returns_nonnull));

void buffer_free(Buffer *buffer);
