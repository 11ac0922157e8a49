#include "text/table_head.h"

#include <ctype.h>
#include <string.h>

#include "base/options.h"
#include "text/form_tokens.h"
#include "text/words.h"

enum { MAX_COLUMNS = 1000 };

// In a heading. One with many may end with a remark in brackets.
enum { FEW_WORDS = 3, MANY_WORDS = 6 };

Place head_place(const Table *table, size_t line) {
    return (Place){table->head_place.source, nullptr, table->head_place.number + line};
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

const char *heading_name(Arena *arena, const char *heading) {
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
static bool looks_like_a_heading(const char *cell, size_t most_words) {
    size_t spaces = 0;
    const char *remark = strstr(cell, " (");
    for (const char *byte = cell; *byte && (most_words < MANY_WORDS || byte != remark); byte++) {
        spaces += *byte == ' ';
        if (isascii(*byte) && !isalnum(*byte) && !strchr(" _-:/", *byte))
            return false;
    }
    return *cell && !looks_like_sql(cell) &&
           spaces < (strpbrk(cell, "0123456789") ? 1 : most_words);
}

static bool looks_like_a_form(const char *cell) {
    return strpbrk(cell, "([{") || looks_like_sql(cell);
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
    return looks_like_a_heading(cells->items[unknown], has_first ? MANY_WORDS : FEW_WORDS);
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
        if (try_line(table, line, separator)->count > 1 ||
            (separator == TABS && strstr(table->head.items[line], "\t\"")))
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

// How well a separator cuts the rows into as many cells as they may have, with whole forms.
static size_t fitness(Table *table, Separator separator) {
    size_t points = 0;
    for (size_t line = 0; line < table->head.count; line++) {
        const TextList *cells = try_line(table, line, separator);
        if (cells->count > 1)
            points += 1U + (cells->count <= table->format.most_without_header) +
                      form_is_balanced(cells->items[0]) + looks_like_a_form(cells->items[1]);
    }
    return points;
}

// Of the kinds of CSV from this one on. Notes a tie.
static Separator fittest(Table *table, Separator best) {
    size_t most = fitness(table, best);
    for (Separator other = best + 1;
         best >= COMMAS && other <= table->format.last_separator && other < WHOLE_LINES; other++) {
        size_t points = fitness(table, other);
        if (points >= most)
            table->rival = points == most ? other : TABS;
        best = points > most ? other : best;
        most = max_size(most, points);
    }
    return best;
}

static Separator separator_without_header(Table *table) {
    Separator last = table->format.last_separator;
    for (Separator separator = table->format.first_separator; separator < last; separator++)
        if (separator < COMMAS ? has_rows_with(table, separator)
                               : is_mostly_pairs(table, separator))
            return fittest(table, separator);
    for (Separator separator = table->format.first_separator; separator < last; separator++)
        if (last != WHOLE_LINES && has_rows_with(table, separator))
            return fittest(table, separator);
    return last == WHOLE_LINES ? last : table->format.first_separator;
}

static bool find_header(Table *table, Separator likely, Separator *found) {
    const TableFormat *format = &table->format;
    for (size_t line = 0; line < table->head.count; line++) {
        for (*found = format->first_separator; *found <= format->last_separator; ++*found) {
            if (read_header(table, try_line(table, line, *found), line == 0 && *found == likely)) {
                if (table->cutter.cells.count > MAX_COLUMNS)
                    fail_at(head_place(table, line),
                            "the header has %zu columns, and the limit is %d",
                            table->cutter.cells.count, MAX_COLUMNS);
                skip_title(table, line, *found);
                return true;
            }
        }
    }
    return false;
}

static void refuse_unclear_separator(Table *table, Separator separator) {
    const char *extension = strrchr(table->head_place.source, '.');
    Separator rival = table->rival;
    bool belies_name = separator >= COMMAS && table->format.last_separator < WHOLE_LINES &&
                       table->format.first_separator == TABS && extension &&
                       is_one_of(".tsv", extension);
    if (rival != TABS || belies_name)
        fail_at(head_place(table, 0),
                "the separator could be %s or %s: add a header that shows which",
                separator_name(separator), separator_name(rival));
}

// Two bare names above forms, or two single words above rows of several.
static bool stands_out_as_header(Table *table, Separator separator) {
    size_t rows = 0, forms = 0, phrases = 0;
    for (size_t line = 1; line < table->head.count; line++) {
        const TextList *cells = try_line(table, line, separator);
        rows += cells->count > 1;
        forms += cells->count > 1 && looks_like_a_form(cells->items[1]);
        phrases += cells->count > 1 && strchr(cells->items[0], ' ') && strchr(cells->items[1], ' ');
    }
    const TextList *first = try_line(table, 0, separator);
    if (!rows || first->count < 2 || looks_like_a_form(first->items[1]))
        return false;
    if (forms == rows)
        return looks_like_a_heading(first->items[0], FEW_WORDS) &&
               looks_like_a_heading(first->items[1], MANY_WORDS);
    return phrases == rows && isupper((unsigned char)*first->items[0]) &&
           isupper((unsigned char)*first->items[1]) && looks_like_a_heading(first->items[0], 1) &&
           looks_like_a_heading(first->items[1], 1);
}

static void refuse_unknown_header(Table *table, Separator separator) {
    const Column *columns = table->format.columns;
    const TextList *first = try_line(table, 0, separator);
    size_t known = 0;
    for (size_t i = 0; i < first->count; i++)
        for (size_t c = 1; c < (first->count > 1 ? table->format.column_count : 2); c++)
            if (is_one_of(columns[c].headings, heading_name(&table->arena, first->items[i]))) {
                known++;
                break;
            }
    if (known && known == first->count &&
        (known == 1 ? separator == WHOLE_LINES : strcmp(first->items[0], first->items[1]) != 0))
        fail_at(head_place(table, 0), "the header has no column '%s'", columns[0].field);
    if (stands_out_as_header(table, separator))
        fail_at(head_place(table, 0),
                "this looks like a header with unknown names: call the columns '%s' and '%s', or "
                "put such a header above it if it is data",
                columns[0].field, columns[1].field);
}

static void refuse_twin_columns(const Table *table) {
    for (size_t i = 0; i < table->fields.count; i++)
        if (*table->fields.items[i] &&
            text_list_has(&(TextList){table->fields.items, i, 0}, table->fields.items[i]))
            fail_at(head_place(table, table->next_in_head - 1), "two columns are called '%s'",
                    table->fields.items[i]);
}

static void refuse_swapped_columns(Table *table, Separator separator) {
    size_t rows = 0, swapped = 0;
    for (size_t line = 0; line < table->head.count; line++) {
        const TextList *cells = try_line(table, line, separator);
        if (cells->count < 2)
            continue;
        const char *first = cells->items[0];
        rows++;
        swapped += (first[strcspn(first, " (")] == '(' || looks_like_sql(first)) &&
                   !looks_like_a_form(cells->items[1]);
    }
    if (rows > 1 && swapped == rows)
        fail_at(head_place(table, 0),
                "the first column looks like the %s: add a header that names the columns",
                table->format.columns[1].field);
}

void read_head(Table *table) {
    cutter_start(&table->cutter, TABS);
    Separator likely = separator_without_header(table), separator;
    if (find_header(table, likely, &separator)) {
        refuse_twin_columns(table);
    } else {
        separator = likely;
        refuse_unclear_separator(table, separator);
        refuse_unknown_header(table, separator);
        refuse_swapped_columns(table, separator);
        table->fields.count = table->headings.count = 0;
        for (size_t i = 0; i < (separator == WHOLE_LINES ? 1 : table->format.most_without_header);
             i++)
            PUSH(&table->fields, table->format.columns[i].field);
    }
    cutter_free(&table->cutter);
    cutter_start(&table->cutter, separator);
}
