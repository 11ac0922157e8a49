// Reads a table as people save it: finds its separator and any header from the first lines, and
// skips blank rows, a title above the header, and repeats of the header.
#pragma once

#include "text/cells.h"
#include "text/lines.h"

typedef struct {
    const char *field;
    const char *headings; // "a|b|c", in lower case with underscores between words
} Column;

typedef struct {
    // Without a header, columns come in this order. The first is required.
    const Column *columns;
    size_t column_count;
    size_t most_without_header;

    Separator first_separator, last_separator; // the range to choose from
} TableFormat;

typedef struct Table Table;

typedef struct {
    const TextList *fields; // for each column: a Column's field, or else the heading
    const TextList *cells;  // no more than there are fields
    Place place;
} Row;

// `lines` is at the first line that is not blank, and must outlive the table.
Table *table_open(Lines *lines, TableFormat format);

// False after the last row.
bool table_next(Table *table, Row *row);

Separator table_separator(const Table *table);
void table_close(Table *table);

// "" if the row has no such cell.
const char *row_cell(const Row *row, const char *field);
