#include "parser/pairing.h"

static_assert(NOTHING == (size_t)TOKEN_START, "the start is no part of a form");

static size_t place_of(Tokens symbols, size_t choice) {
    size_t place = 0;
    while (place < symbols.count && symbols.ids[place] != choice)
        place++;
    return place;
}

// A copy is named by its one word.
static size_t name_length(const Model *model, size_t choice) {
    return choice < vocabulary_size(&model->vocabulary, SYMBOLS)
               ? model->inventory.spellings[choice].name.count
               : 1;
}

static bool has_stem(const Model *model, size_t symbol, size_t row) {
    for (size_t i = 0; row != TOKEN_UNKNOWN && i < name_length(model, symbol); i++)
        if (model->inventory.name_rows[symbol][i] == row)
            return true;
    return false;
}

Pairing pairing_of(const Model *model, const Example *question, Tokens form, Arena *arena) {
    size_t *ids = arena_zeroed(arena, form.count + 1, sizeof *ids), words = question->positions - 2;
    Tokens named = {ids, 1};
    for (size_t i = 0; i < form.count; i++)
        if (name_length(model, form.ids[i]) && place_of(named, form.ids[i]) == named.count)
            ids[named.count++] = form.ids[i];
    uint8_t *lengths = arena_zeroed(arena, words * named.count, 1);
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    for (size_t s = 1; s < named.count; s++)
        for (size_t w = 0; ids[s] < symbols && w < words; w++)
            if (has_stem(model, ids[s], question->rows[w + 1]))
                lengths[w * named.count + s] = (uint8_t)name_length(model, ids[s]);
    for (size_t i = 0; i < question->choices.link_count; i++) {
        const Link *link = &question->choices.links[i];
        size_t place = link->choice < symbols ? named.count : place_of(named, link->choice);
        if (link->evidence[SAME_STEM] > 0 && place < named.count)
            lengths[(link->position - 1) * named.count + place] = 1;
    }
    return (Pairing){arena_duplicate(arena, question->rows + 1, words, sizeof(size_t)), ids, words,
                     named.count, lengths};
}
