#include "entity/lexicon_file.h"

#include "base/options.h"
#include "text/form_tokens.h"
#include "text/rule_file.h"

static const Column columns[] = {
    {"phrase", "phrase|phrases|mention|name|text|words|surface|entity"},
    {"symbol", "symbol|symbols|constant|entity|value|form|id"},
    {"type", "type|class|category"},
};

// `boston : ci` and `boston:ci` have the type ci, and `en.recipe.quiche` the type recipe.
static const char *type_in_symbol(Arena *arena, const char *symbol) {
    const char *colon = strrchr(symbol, ':'), *dot = strrchr(symbol, '.');
    if (colon)
        return normal_text(arena, colon + 1);
    if (!dot || strchr(symbol, ' '))
        return "";
    const char *start = dot;
    while (start > symbol && start[-1] != '.')
        start--;
    return arena_text(arena, start, (size_t)(dot - start));
}

static void add(Lexicon *lexicon, Entry entry, Place place, Arena *scratch) {
    arena_reset(scratch);
    entry.phrase = tidy_text(scratch, entry.phrase);
    entry.symbol = *entry.symbol ? form_tidy(scratch, entry.symbol) : entry.phrase;
    if (!*entry.type)
        entry.type = type_in_symbol(scratch, entry.symbol);
    lexicon_add(lexicon, entry, place);
}

static void load_overnight(Lexicon *lexicon, Lines *lines, Arena *scratch) {
    do {
        char *phrase = lines->line.text, *arrow = strstr(phrase, ":-");
        const char *colon = arrow ? strchr(arrow + 2, ':') : nullptr;
        if (!colon || !colon[1 + strspn(colon + 1, " \t")])
            fail_at(lines->place, "expected `phrase :- NP : symbol`, as on the first line");
        *arrow = '\0';
        add(lexicon, (Entry){phrase, colon + 1, ""}, lines->place, scratch);
    } while (lines_next_filled(lines));
}

static void load_table(Lexicon *lexicon, Lines *lines, Arena *scratch) {
    Table *table = table_open(lines, (TableFormat){columns, LENGTH(columns), 3, TABS, PIPES});
    bool has_columns = false;
    Place lone = {};
    for (Row row; table_next(table, &row);) {
        has_columns |= row.cells->count > 1;
        if (row.cells->count == 1 && !lone.source)
            lone = row.place;
        if (has_columns && lone.source)
            fail_at(lone, "only a phrase, where other lines have %s and more",
                    separator_name(table_separator(table)));
        add(lexicon,
            (Entry){row_cell(&row, "phrase"), row_cell(&row, "symbol"), row_cell(&row, "type")},
            row.place, scratch);
    }
    table_close(table);
}

void lexicon_load(Lexicon *lexicon, const char *path) {
    Lines lines = lines_open(path);
    Arena scratch = {};
    size_t before = lexicon->entries.count;
    const char *first = lines_next_filled(&lines);
    if (first)
        (strstr(first, ":-") ? load_overnight : load_table)(lexicon, &lines, &scratch);
    if (lexicon->entries.count == before)
        fail_at((Place){.source = lines.place.source}, "the lexicon is empty");
    arena_free(&scratch);
    lines_close(&lines);
}

static void take_rule(void *context, const char *const *parts, Place place) {
    Lexicon *lexicon = context;
    const char *type = normal_text(&lexicon->arena, parts[0]),
               *pattern = normal_text(&lexicon->arena, parts[1]),
               *symbol = normal_text(&lexicon->arena, parts[2] ? parts[2] : "");
    if (*type == '#')
        return;
    if (!*pattern)
        fail_at(place, "the rule has no pattern");
    lexicon_add_rule(lexicon, (Entry){pattern, *symbol ? symbol : "$0", type}, place);
}

void lexicon_load_rules(Lexicon *lexicon, const char *path) {
    static const Column parts[] = {
        {"type", "type"}, {"pattern", "pattern|regex"}, {"symbol", "symbol|replacement"}};
    rules_read(path,
               (RuleFormat){parts, LENGTH(parts),
                            "a type, a tab, a pattern, and optionally a tab and a symbol"},
               take_rule, lexicon);
}
