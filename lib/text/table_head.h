// Finding a table's separator and header from its first lines. Only table.c uses this.
#pragma once

#include "text/table.h"

struct Table {
    TableFormat format;
    Lines *lines;
    TextList head; // the first lines, read ahead
    Place head_place;
    size_t next_in_head;
    TextList fields, headings;
    Separator rival; // of CSV, that fits as well as the one chosen; or else TABS
    CellCutter cutter;
    Arena arena;
};

// Takes a table with its head read. Sets its fields, its cutter and its first row, or fails.
void read_head(Table *table);

Place head_place(const Table *table, size_t line);

// "# Logical Form (FunQL):" gives "logical_form".
const char *heading_name(Arena *arena, const char *heading);
