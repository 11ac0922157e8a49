#include "text/rule_file.h"

#include <string.h>

#include "base/options.h"
#include "text/words.h"

typedef struct {
    RuleFormat format;
    size_t places[MOST_RULE_PARTS]; // of each part among the cells
    bool is_spreadsheet;
    CellCutter cutter;
    Arena scratch;
} RuleReader;

static size_t place_of(const TextList *cells, Column column, Arena *scratch) {
    size_t place = 0;
    while (place < cells->count &&
           !is_one_of(column.headings, normal_text(scratch, cells->items[place])))
        place++;
    return place;
}

static bool take_header(RuleReader *reader, const char *line) {
    static const Separator separators[] = {TABS, COMMAS, SEMICOLONS};
    const TextList *cells = &reader->cutter.cells;
    const Column *columns = reader->format.columns;
    for (size_t i = 0; i < LENGTH(separators); i++) {
        cutter_free(&reader->cutter);
        cutter_start(&reader->cutter, separators[i]);
        reader->cutter.keeps_spaces = true;
        if (cutter_add_line(&reader->cutter, line) != ROW_WHOLE ||
            place_of(cells, columns[0], &reader->scratch) == cells->count ||
            place_of(cells, columns[1], &reader->scratch) == cells->count)
            continue;
        for (size_t part = 0; part < reader->format.column_count; part++)
            reader->places[part] = place_of(cells, columns[part], &reader->scratch);
        reader->is_spreadsheet = separators[i] != TABS || *line == '"';
        return true;
    }
    return false;
}

// False unless the line is a whole rule.
static bool cut_rule(RuleReader *reader, const char *line, const char **parts) {
    const char *cells[MOST_RULE_PARTS + 1] = {};
    size_t count = 0, most = reader->format.column_count;
    if (reader->is_spreadsheet) {
        const TextList *own = &reader->cutter.cells;
        if (cutter_add_line(&reader->cutter, line) != ROW_WHOLE || own->count > most)
            return false;
        for (; count < max_size(own->count, 2); count++)
            cells[count] = count < own->count ? own->items[count] : "";
    } else {
        char *rest = composed_text(&reader->scratch, line);
        while (rest && count < most)
            cells[count++] = strsep(&rest, "\t");
        if (rest && rest[strspn(rest, " \t")])
            return false;
    }
    for (size_t part = 0; part < most; part++)
        parts[part] = cells[min_size(reader->places[part], MOST_RULE_PARTS)];
    return parts[0] && *parts[0] && parts[1];
}

void rules_read(const char *path, RuleFormat format, TakeRule *take, void *context) {
    RuleReader reader = {format, {0, 1, 2}, .is_spreadsheet = false};
    cutter_start(&reader.cutter, TABS);
    Lines lines = lines_open(path);
    Place odd = {}; // a line that is no rule, and may yet turn out to be a title
    bool may_have_header = true;
    for (const char *line; (line = lines_next_filled(&lines));) {
        const char *parts[MOST_RULE_PARTS] = {};
        arena_reset(&reader.scratch);
        if ((*line == '#' && !strchr(line, '\t')) ||
            (reader.is_spreadsheet && !line[strspn(line, ",; \t")]))
            continue;
        if (may_have_header && take_header(&reader, line)) {
            odd = (Place){};
            may_have_header = false;
            continue;
        }
        bool is_rule = cut_rule(&reader, line, parts);
        odd = is_rule || odd.source ? odd : lines.place;
        may_have_header &= !is_rule;
        if (odd.source && !may_have_header)
            break;
        if (is_rule)
            take(context, parts, lines.place);
    }
    cutter_free(&reader.cutter);
    arena_free(&reader.scratch);
    lines_close(&lines);
    if (odd.source)
        fail_at(odd, "expected %s", format.expected);
}
