#include "text/table.h"

#include <string.h>

#include "base/limits.h"
#include "base/options.h"
#include "text/table_head.h"

enum { HEAD_LINES = 30 };

static const char *checked_line(const Lines *lines) {
    if (lines->line.length > MAX_LINE_BYTES)
        fail_at(lines->place, "the line is longer than the limit of %d MiB", MAX_LINE_BYTES >> 20);
    return lines->line.text;
}

Table *table_open(Lines *lines, TableFormat format) {
    Table *table = allocate(1, sizeof *table);
    *table = (Table){.format = format, .lines = lines, .head_place = lines->place};
    lines->allows_json = false;
    do
        PUSH(&table->head, arena_text(&table->arena, checked_line(lines), lines->line.length));
    while (table->head.count < HEAD_LINES && lines_next(lines));
    read_head(table);
    return table;
}

static const char *next_line(Table *table, Place *place) {
    if (table->next_in_head < table->head.count) {
        *place = head_place(table, table->next_in_head);
        return table->head.items[table->next_in_head++];
    }
    const char *line = lines_next(table->lines);
    *place = table->lines->place;
    return line;
}

static bool next_row(Table *table, Place *start) {
    const char *line = next_line(table, start);
    if (!line)
        return false;
    for (Place place = *start;;) {
        RowState state = line ? cutter_add_line(&table->cutter, line) : ROW_BAD_QUOTES;
        if (state == ROW_WHOLE)
            return true;
        if (state == ROW_BAD_QUOTES)
            fail_at(*start, "bad quoting: put a cell that has quotes in quotes, and double "
                            "those inside it");
        line = next_line(table, &place);
    }
}

static bool is_heading_of(Table *table, size_t cell, size_t column) {
    enum { LONGEST_HEADING = 30 };
    const char *text = table->cutter.cells.items[cell];
    return strlen(text) < LONGEST_HEADING && *text != '(' &&
           is_one_of(table->format.columns[column].headings,
                     heading_name(&table->cutter.arena, text));
}

// Joined files bring their headers along.
static bool is_another_header(Table *table, Place place) {
    const TextList *cells = &table->cutter.cells;
    bool is_same = cells->count == table->headings.count;
    for (size_t i = 0; is_same && i < cells->count; i++)
        is_same = strcmp(heading_name(&table->cutter.arena, cells->items[i]),
                         table->headings.items[i]) == 0;
    if (!is_same && cells->count > 1 && strcmp(cells->items[0], cells->items[1]) != 0 &&
        ((is_heading_of(table, 1, 1) && is_heading_of(table, 0, 0)) ||
         (is_heading_of(table, 1, 0) && is_heading_of(table, 0, 1))))
        fail_at(place, "a header unlike the top of the file: give the parts as separate files");
    return is_same;
}

bool table_next(Table *table, Row *row) {
    *row = (Row){.fields = &table->fields, .cells = &table->cutter.cells};
    do {
        if (!next_row(table, &row->place))
            return false;
    } while (!row->cells->count || is_another_header(table, row->place));
    if (row->cells->count > table->fields.count)
        fail_at(row->place, "%zu columns, where %s %zu: is there %s too many%s?", row->cells->count,
                table->headings.count ? "the header has" : "a file without a header can have",
                table->fields.count, separator_name(table->cutter.separator),
                table->headings.count ? "" : ", or is the header missing");
    return true;
}

Separator table_separator(const Table *table) {
    return table->cutter.separator;
}

void table_close(Table *table) {
    cutter_free(&table->cutter);
    free(table->head.items);
    free(table->fields.items);
    free(table->headings.items);
    arena_free(&table->arena);
    free(table);
}

const char *row_cell(const Row *row, const char *field) {
    for (size_t i = 0; i < row->cells->count; i++)
        if (strcmp(row->fields->items[i], field) == 0)
            return row->cells->items[i];
    return "";
}
