#pragma once

#include <stdbool.h>
#include <stddef.h>

// True if the bytes are valid UTF-8 with no NUL among them.
bool utf8_is_text(const char *bytes, size_t length);

bool is_ascii(const char *bytes, size_t length);
