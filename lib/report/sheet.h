// A grid as a table of text.
#pragma once

#include "report/grid.h"

typedef struct {
    TextList cells; // row by row; the first row is the header
    size_t width, height;
    size_t label_columns; // the others hold figures
} Sheet;

// For programs, a mean and its deviation get a column each, unrounded and never as percentages.
Sheet sheet_of(Grid *grid, bool for_programs);
