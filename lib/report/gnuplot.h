// Writing a gnuplot script in which users' text stays text, and running it.
#pragma once

#include <stdio.h>

#include "base/arena.h"

typedef struct {
    FILE *file; // for the picture
    bool is_png;
    const char *title; // may be null
} Picture;

// Opens a script, up to its first panel. Fails past the limit on panels.
FILE *script_start(Picture picture, size_t panels, size_t across, size_t panel_height);

// Draws the picture, and closes the script.
void script_finish(FILE *script, Picture picture);

void put_quoted(FILE *script, const char *text);
void put_setting(FILE *script, const char *setting, const char *text);

// Labels the places 0, 1 and so on of an axis: "xtics" or "ytics".
void put_tics(FILE *script, const char *axis, const char *const *labels, size_t count);

// The colour and mark of a series.
void put_style(FILE *script, size_t series);
