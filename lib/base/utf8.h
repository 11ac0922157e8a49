#pragma once

#include <stddef.h>
#include <stdint.h>

// True if the bytes are valid UTF-8 with no NUL among them.
bool utf8_is_text(const char *bytes, size_t length);

bool is_ascii(const char *bytes, size_t length);

// The code point at *text, which moves past it. 0 at the end, and at a byte that is not UTF-8.
int32_t next_character(const char **text);
