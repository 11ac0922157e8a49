#include "link/quoted_names.h"

#include <ctype.h>

#include "text/form_tokens.h"
#include "text/sql_names.h"

// Each of its words, or else its number, as in "Sales 2021".
static bool is_spelt(Texts question, const char *name, Arena *arena) {
    TextList words = {};
    split_words(arena, arena_text(arena, name + 1, strlen(name) - 2), &words);
    bool has_all = words.count, has_number = false;
    for (size_t i = 0; i < words.count; i++) {
        bool has =
            place_of_words(question, (Texts){&words.items[i], 1}, folded_word, arena) != NO_NAME;
        has_all &= has;
        has_number |= has && isdigit((unsigned char)*words.items[i]);
    }
    free(words.items);
    return has_all || has_number;
}

static void add_fixed_names(Names *fixed, Item item, Arena *arena) {
    SpanList spans = quoted_names(item.quoting_form, arena);
    for (size_t i = 0; i < spans.count; i++) {
        Span span = spans.items[i];
        const char *name = span_text(arena, item.quoting_form, span);
        bool is_dotted = item.quoting_form[span.end] == '.' ||
                         (span.start && item.quoting_form[span.start - 1] == '.');
        if (names_find(fixed, name) == NO_NAME && (is_dotted || !is_spelt(item.words, name, arena)))
            names_add(fixed, name);
    }
    free(spans.items);
}

static void mask_fixed_names(Corpus *corpus, const Names *fixed, Item *item, Arena *arena) {
    char *form = arena_copy(arena, item->quoting_form);
    SpanList spans = quoted_names(form, arena);
    for (size_t i = 0; i < spans.count; i++)
        if (names_find(fixed, span_text(arena, form, spans.items[i])) != NO_NAME)
            mask_name(form, spans.items[i]);
    free(spans.items);
    if (strcmp(form, item->quoting_form) == 0)
        return;
    TextList pieces = {};
    form_pieces(arena, form, &pieces);
    spacing_learn(&corpus->spacing, form, arena);
    item->symbols = corpus_texts(corpus, (Texts){pieces.items, pieces.count});
    free(pieces.items);
}

void mask_quoted_names(Corpus *corpus) {
    Names fixed = {};
    Arena scratch = {};
    for (size_t i = 0; i < corpus->items.count; i++, arena_reset(&scratch))
        if (corpus->items.items[i].quoting_form)
            add_fixed_names(&fixed, corpus->items.items[i], &scratch);
    for (size_t i = 0; i < corpus->items.count; i++, arena_reset(&scratch))
        if (corpus->items.items[i].quoting_form)
            mask_fixed_names(corpus, &fixed, &corpus->items.items[i], &scratch);
    arena_free(&scratch);
    names_free(&fixed);
}
