// Reads a UTF-8 text file line by line, whatever its line ends, without a byte-order mark.
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    Buffer line;      // the present line, without its end
    Place place;      // of that line
    bool allows_json; // a line that starts with a brace or bracket may hold a whole tensor
    FILE *file;
    bool after_return;
} Lines;

// The path "-" is standard input.
Lines lines_open(const char *path);

// Returns as soon as a line has arrived; null after the last. Fails on a line that is not UTF-8
// or is too long. The caller may change the line in place.
char *lines_next(Lines *lines);

// The same, but passes over lines of white space.
char *lines_next_filled(Lines *lines);

void lines_close(Lines *lines);
