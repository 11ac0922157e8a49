#include "text/table.h"

#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "base/options.h"
#include "text/words.h"

enum { HEAD_LINES = 30, MAX_COLUMNS = 1000 };

struct Table {
    TableFormat format;
    Lines *lines;
    TextList head; // the first lines, read ahead
    Place head_place;
    size_t next_in_head;
    TextList fields, headings;
    CellCutter cutter;
    Arena arena;
};

static Place head_place(const Table *table, size_t line) {
    return (Place){table->head_place.source, NULL, table->head_place.number + line};
}

// The cells of one line of the head on its own; none if it is not a whole row.
static const TextList *try_line(Table *table, size_t line, Separator separator) {
    cutter_free(&table->cutter);
    cutter_start(&table->cutter, separator);
    if (cutter_add_line(&table->cutter, table->head.items[line]) != ROW_WHOLE)
        table->cutter.cells.count = 0;
    return &table->cutter.cells;
}

static size_t filled(const TextList *cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++)
        count += *cells->items[i] != '\0';
    return count;
}

// "# Logical Form (FunQL):" gives "logical_form".
static const char *heading_name(Arena *arena, const char *heading) {
    char *name = tidy_text(arena, heading + strspn(heading, "#*")), *remark = strstr(name, " (");
    size_t length =
        remark && isalpha((unsigned char)*name) ? (size_t)(remark - name) : strlen(name);
    while (length && strchr(":*", name[length - 1]))
        length--;
    name[length] = '\0';
    for (char *byte = name; *byte; byte++)
        *byte = (char)(*byte == ' ' || *byte == '-' ? '_' : tolower((unsigned char)*byte));
    return name;
}

// A few words, or one with digits such as "col1".
static bool looks_like_a_heading(const char *cell) {
    size_t spaces = 0;
    for (const char *byte = cell; *byte; byte++) {
        spaces += *byte == ' ';
        if (isascii(*byte) && !isalnum(*byte) && !strchr(" _-:", *byte))
            return false;
    }
    return *cell && spaces < (strpbrk(cell, "0123456789") ? 1 : 3);
}

static bool looks_like_a_form(const char *cell) {
    return strpbrk(cell, "([{") || strncasecmp(cell, "select ", 7) == 0;
}

// Gives a column's field to the cell with its most preferred heading. False if there is none.
static bool claim(Table *table, Column column) {
    int best_rank = -1;
    size_t best = 0;
    for (size_t i = 0; i < table->fields.count; i++) {
        int rank = choice_position(column.headings, table->fields.items[i]);
        if (rank >= 0 && (best_rank < 0 || rank < best_rank)) {
            best_rank = rank;
            best = i;
        }
    }
    if (best_rank >= 0)
        table->fields.items[best] = column.field;
    return best_rank >= 0;
}

// Names the fields from these cells, and says whether they are a header. That takes two known
// headings, or one if `lenient`.
static bool read_header(Table *table, const TextList *cells, bool lenient) {
    const Column *columns = table->format.columns;
    table->fields.count = table->headings.count = 0;
    for (size_t i = 0; i < cells->count && i < MAX_COLUMNS; i++) {
        PUSH(&table->headings, heading_name(&table->arena, cells->items[i]));
        PUSH(&table->fields, table->headings.items[i]);
    }
    bool has_first = claim(table, columns[0]), has_second = claim(table, columns[1]);
    bool has_other = false;
    for (size_t i = 2; i < table->format.column_count; i++)
        has_other |= claim(table, columns[i]);
    if (has_first && (has_second || has_other))
        return true;
    if (!lenient || has_other || has_first == has_second)
        return false;
    if (cells->count != 2)
        return has_first && table->cutter.separator == WHOLE_LINES;

    size_t unknown = table->fields.items[0] == columns[has_second].field;
    table->fields.items[unknown] = columns[has_first].field;
    // A heading such as "query" can mean either column, so then their order tells.
    if (has_first && is_one_of(columns[1].headings, table->headings.items[!unknown]))
        for (size_t i = 0; i < 2; i++)
            table->fields.items[i] = columns[i].field;
    return looks_like_a_heading(cells->items[unknown]);
}

static void skip_title(Table *table, size_t header, Separator separator) {
    for (size_t line = 0; line < header; line++)
        if (filled(try_line(table, line, separator)) > 1)
            fail_at(head_place(table, line),
                    "this row comes before the header on line %zu, so it could be a title or data: "
                    "remove it, or move the header to the top",
                    head_place(table, header).number);
    if (header)
        note_at(head_place(table, 0), "skipped the title above the header");
    table->next_in_head = header + 1;
}

static bool has_rows_with(Table *table, Separator separator) {
    for (size_t line = 0; line < table->head.count; line++)
        if (try_line(table, line, separator)->count > 1)
            return true;
    return false;
}

// Questions have commas too, so unless the file's name or first cell says so, it takes a form on
// most rows to make it CSV.
static bool is_mostly_pairs(Table *table, Separator separator) {
    const TextList *first = try_line(table, 0, separator);
    const char *extension = strrchr(table->head_place.source, '.');
    bool is_named = (extension && is_one_of(".csv", extension)) ||
                    (first->count == 2 && is_one_of(table->format.columns[0].headings,
                                                    heading_name(&table->arena, first->items[0])));
    size_t rows = 0, forms = 0;
    for (size_t line = 0; line < table->head.count; line++) {
        const TextList *cells = try_line(table, line, separator);
        rows += cells->count > 0;
        forms += cells->count > 1 && (is_named || looks_like_a_form(cells->items[1]));
    }
    return 2 * forms > rows;
}

static Separator separator_without_header(Table *table) {
    Separator last = table->format.last_separator;
    for (Separator separator = table->format.first_separator; separator < last; separator++)
        if (separator < COMMAS ? has_rows_with(table, separator)
                               : is_mostly_pairs(table, separator))
            return separator;
    for (Separator separator = table->format.first_separator; separator < last; separator++)
        if (last != WHOLE_LINES && has_rows_with(table, separator))
            return separator;
    return last == WHOLE_LINES ? last : table->format.first_separator;
}

static bool find_header(Table *table, Separator likely, Separator *found) {
    const TableFormat *format = &table->format;
    for (size_t line = 0; line < table->head.count; line++) {
        for (*found = format->first_separator; *found <= format->last_separator; ++*found) {
            if (read_header(table, try_line(table, line, *found), line == 0 && *found == likely)) {
                skip_title(table, line, *found);
                return true;
            }
        }
    }
    return false;
}

static void refuse_unknown_header(Table *table, Separator separator) {
    const Column *columns = table->format.columns;
    if (separator == WHOLE_LINES &&
        is_one_of(columns[1].headings, heading_name(&table->arena, table->head.items[0])))
        fail_at(head_place(table, 0), "the header has no column '%s'", columns[0].field);
    size_t rows = 0;
    for (size_t line = 1; line < table->head.count; line++) {
        const TextList *cells = try_line(table, line, separator);
        if (cells->count > 1 && !looks_like_a_form(cells->items[1]))
            return;
        rows += cells->count > 1;
    }
    const TextList *first = try_line(table, 0, separator);
    if (rows && first->count > 1 && looks_like_a_heading(first->items[0]) &&
        looks_like_a_heading(first->items[1]))
        fail_at(head_place(table, 0),
                "this looks like a header with unknown names: call the columns '%s' and '%s', or "
                "put such a header above it if it is data",
                table->format.columns[0].field, table->format.columns[1].field);
}

static const char *checked_line(const Lines *lines) {
    if (lines->line.length > MAX_LINE_BYTES)
        fail_at(lines->place, "the line is longer than the limit of %d MiB", MAX_LINE_BYTES >> 20);
    return lines->line.text;
}

static void refuse_twin_columns(const Table *table) {
    for (size_t i = 0; i < table->fields.count; i++)
        if (*table->fields.items[i] &&
            text_list_has(&(TextList){table->fields.items, i, 0}, table->fields.items[i]))
            fail_at(head_place(table, table->next_in_head - 1), "two columns are called '%s'",
                    table->fields.items[i]);
}

Table *table_open(Lines *lines, TableFormat format) {
    Table *table = allocate(1, sizeof *table);
    *table = (Table){.format = format, .lines = lines, .head_place = lines->place};
    lines->allows_json = false;
    do
        PUSH(&table->head, arena_text(&table->arena, checked_line(lines), lines->line.length));
    while (table->head.count < HEAD_LINES && lines_next(lines));

    cutter_start(&table->cutter, TABS);
    Separator likely = separator_without_header(table), separator;
    if (find_header(table, likely, &separator)) {
        refuse_twin_columns(table);
    } else {
        separator = likely;
        refuse_unknown_header(table, separator);
        table->fields.count = table->headings.count = 0;
        for (size_t i = 0; i < (separator == WHOLE_LINES ? 1 : format.most_without_header); i++)
            PUSH(&table->fields, format.columns[i].field);
    }
    cutter_free(&table->cutter);
    cutter_start(&table->cutter, separator);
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
            fail_at(*start, "bad CSV quoting: put a cell that has quotes in quotes, and double "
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
