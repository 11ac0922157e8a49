#include "link/qualifiers.h"

#include "link/symbols.h"
#include "text/form_tokens.h"

size_t qualifier_length(const char *symbol) {
    const char *dot = strrchr(symbol, '.');
    bool are_names =
        dot && starts_a_name(symbol) && starts_a_name(dot + 1) && !strchr(symbol, '\t');
    return are_names ? (size_t)(dot + 1 - symbol) : 0;
}

bool is_qualifier(const char *unit) {
    return *unit && unit[strlen(unit) - 1] == '\t';
}

static bool has_whole_columns(const Names *symbols) {
    bool has_whole = false, has_from = false;
    for (size_t i = 0; i < symbols->list.count; i++) {
        if (is_qualifier(symbols->list.items[i]))
            return false;
        has_whole |= qualifier_length(symbols->list.items[i]) > 0;
        has_from |= strcasecmp(symbols->list.items[i], "from") == 0;
    }
    return has_whole && has_from;
}

void part_qualifiers(Corpus *corpus, const Names *known) {
    if (has_whole_columns(known))
        return;
    TextList units = {};
    Buffer qualifier = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        Texts *form = &corpus->items.items[i].symbols;
        if (!is_sql_query(*form))
            continue;
        bool in_string = false;
        units.count = 0;
        for (size_t s = 0; s < form->count; s++) {
            const char *symbol = form->items[s];
            size_t length = in_string ? 0 : qualifier_length(symbol);
            if (length) {
                buffer_clear(&qualifier);
                buffer_format(&qualifier, "%.*s\t", (int)length, symbol);
                PUSH(&units, corpus_spelling(corpus, qualifier.text));
            }
            PUSH(&units, corpus_spelling(corpus, symbol + length));
            in_string = is_in_string_after(in_string, symbol);
        }
        if (units.count > form->count)
            *form = corpus_texts(corpus, (Texts){units.items, units.count});
    }
    free(units.items);
    buffer_free(&qualifier);
}
