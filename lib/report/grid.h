// Scores arranged by their labels into rows and columns. Scores share a cell only if they differ in
// nothing but the labels to average over, so unlike things are never mixed.
#pragma once

#include "base/names.h"
#include "eval/statistics.h"
#include "stream/spool.h"

typedef struct {
    Spread spread;
    size_t record; // the last score in it
    bool is_rate;  // shown as a percentage
} Cell;

typedef struct {
    TextList fields;
    Names keys;                 // one for each row, or each column
    LIST(const char **) labels; // for each key, the value of each field
} Axis;

typedef struct {
    Spool scores;
    Axis rows, columns;
    Names cell_keys;
    LIST(Cell) cells;
    Arena arena;
} Grid;

// Call with `scores` filled and the rest zeroed. Labels that vary and are not named go to the rows.
void grid_arrange(Grid *grid, const TextList *rows, const TextList *columns, const TextList *over);

// Null if no score has both labels.
const Cell *grid_cell(const Grid *grid, size_t row, size_t column);

// The labels that are not empty, from `first` on, with commas between them.
const char *axis_title(Grid *grid, const Axis *axis, size_t position, size_t first);

static inline size_t axis_size(const Axis *axis) {
    return axis->labels.count;
}

static inline double cell_scale(const Cell *cell) {
    return cell->is_rate ? 100 : 1;
}
