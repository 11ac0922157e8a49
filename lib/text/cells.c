#include "text/cells.h"

#include <string.h>

#include "base/limits.h"
#include "text/words.h"

static const struct {
    const char *text, *name;
} separators[] = {{"\t", "a tab"},      {"|||", "|||"}, {",", "a comma"},
                  {";", "a semicolon"}, {"|", "a bar"}, {"\n", "nothing"}};

const char *separator_name(Separator separator) {
    return separators[separator].name;
}

void cutter_start(CellCutter *cutter, Separator separator) {
    *cutter = (CellCutter){.separator = separator, .row_is_whole = true};
    csv_init(&cutter->csv, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&cutter->csv, (unsigned char)separators[separator].text[0]);
    csv_set_blk_size(&cutter->csv, 1 << 14);
}

void cutter_free(CellCutter *cutter) {
    csv_free(&cutter->csv);
    buffer_free(&cutter->open_row);
    free(cutter->cells.items);
    arena_free(&cutter->arena);
}

static void add_cell(void *bytes, size_t length, void *context) {
    CellCutter *cutter = context;
    const char *cell = arena_text(&cutter->arena, length ? bytes : "", length);
    PUSH(&cutter->cells,
         (cutter->keeps_spaces ? composed_text : normal_text)(&cutter->arena, cell));
}

static void end_row(int, void *context) {
    ((CellCutter *)context)->row_is_whole = true;
}

// The first quote from here on that is not doubled, or null.
static const char *lone_quote(const char *from) {
    while ((from = strchr(from, '"')) && from[1] == '"')
        from += 2;
    return from;
}

// True if the cell is in quotes and every quote inside is doubled.
static bool is_wrapped(const char *cell) {
    const char *last = *cell == '"' ? lone_quote(cell + 1) : nullptr;
    return last && !last[1];
}

static void unwrap(char *cell) {
    char *to = cell;
    for (const char *from = cell + 1; from[1]; from += *from == '"' ? 2 : 1)
        *to++ = *from;
    *to = '\0';
}

// Spreadsheets quote every cell, or those with a quote or a separator in them. A form that is just
// "texas" keeps its quotes.
static void unwrap_cells(TextList *cells) {
    bool all_wrapped = true;
    for (size_t i = 0; i < cells->count; i++)
        all_wrapped &= !*cells->items[i] || is_wrapped(cells->items[i]);
    for (size_t i = 0; i < cells->count; i++) {
        char *cell = (char *)cells->items[i];
        if (is_wrapped(cell) && (all_wrapped || strpbrk(cell + 1, "\",;\n")[1]))
            unwrap(cell);
    }
}

static void cut_plainly(CellCutter *cutter, const char *line) {
    const char *separator = separators[cutter->separator].text;
    for (const char *end; (end = strstr(line, separator)); line = end + strlen(separator))
        add_cell((char *)line, (size_t)(end - line), cutter);
    add_cell((char *)line, strlen(line), cutter);
    unwrap_cells(&cutter->cells);
    cutter->row_is_whole = true;
}

// A spreadsheet puts a cell with line breaks in quotes. Such a cell may have no tab, so that a
// stray quote cannot swallow the rows after it.
static RowState cut_at_tabs(CellCutter *cutter, const char *line) {
    Buffer *row = &cutter->open_row;
    const char *last = strrchr(line, '\t'), *end = line + strcspn(line, "\t");
    bool goes_on = last ? last[1] == '"' && !lone_quote(last + 2)
                        : !row->length && *line == '"' && !lone_quote(line + 1);
    if (row->length) {
        const char *quote = lone_quote(line);
        if ((quote ? quote + 1 != end : last != nullptr) || row->length > MAX_LINE_BYTES)
            return ROW_BAD_QUOTES;
        goes_on |= !quote;
        buffer_add_char(row, '\n');
    }
    if (row->length || goes_on)
        buffer_add_text(row, line);
    if (goes_on)
        return ROW_GOES_ON;
    cut_plainly(cutter, row->length ? row->text : line);
    row->length = 0;
    return ROW_WHOLE;
}

static int is_never_space(unsigned char) {
    return false;
}

static bool feed_csv(CellCutter *cutter, const char *text) {
    size_t length = strlen(text);
    return csv_parse(&cutter->csv, text, length, add_cell, end_row, cutter) == length &&
           csv_get_buffer_size(&cutter->csv) <= 2 * MAX_LINE_BYTES;
}

RowState cutter_add_line(CellCutter *cutter, const char *line) {
    if (cutter->row_is_whole) {
        cutter->cells.count = 0;
        arena_reset(&cutter->arena);
    }
    cutter->row_is_whole = false;
    if (cutter->keeps_spaces)
        csv_set_space_func(&cutter->csv, is_never_space);
    if (cutter->separator == TABS) {
        if (cut_at_tabs(cutter, line) == ROW_BAD_QUOTES)
            return ROW_BAD_QUOTES;
    } else if (cutter->separator == BARS || cutter->separator == WHOLE_LINES) {
        cut_plainly(cutter, line);
    } else if (!feed_csv(cutter, line) || !feed_csv(cutter, "\n")) {
        return ROW_BAD_QUOTES;
    }
    if (!cutter->row_is_whole)
        return ROW_GOES_ON;
    while (cutter->cells.count && !*cutter->cells.items[cutter->cells.count - 1])
        cutter->cells.count--;
    return ROW_WHOLE;
}
