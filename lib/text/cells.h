// Cutting the lines of a table into cells.
#pragma once

#include <csv.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

// In the order in which they are tried.
typedef enum { TABS, BARS, COMMAS, SEMICOLONS, PIPES, WHOLE_LINES } Separator;

// Commas, semicolons and single bars follow CSV's rules on quotes. Between tabs and triple bars,
// quotes are data, except those that a spreadsheet has put round a whole cell.
typedef struct {
    Separator separator;
    TextList cells; // trimmed, and without the empty ones at the end
    Arena arena;
    struct csv_parser csv;
    bool row_is_whole;
    bool keeps_spaces; // at the ends of cells; set it after cutter_start
    Buffer open_row;   // between tabs, the lines so far of a row that goes on
} CellCutter;

typedef enum { ROW_WHOLE, ROW_GOES_ON, ROW_BAD_QUOTES } RowState;

void cutter_start(CellCutter *cutter, Separator separator);

// A row goes on while a quoted cell is open. Its cells last until the next row starts.
RowState cutter_add_line(CellCutter *cutter, const char *line);

void cutter_free(CellCutter *cutter);

const char *separator_name(Separator separator);
