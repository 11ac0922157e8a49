#include "parser/speller.h"

#include <ctype.h>

#include "link/frames.h"
#include "link/packing.h"

Speller speller_new(const Model *model) {
    Speller speller = {.model = model};
    Arena scratch = {0};
    for (size_t i = 0; i < model->quoted.list.count; i++) {
        const char *word = model->quoted.list.items[i];
        speller.keeps_possessives |= without_possessive(&scratch, word) != word;
    }
    arena_free(&scratch);
    return speller;
}

void speller_free(Speller *speller) {
    free(speller->pieces.items);
    buffer_free(&speller->form);
}

// Outside quotes a copy must stay one word, so that a question cannot change a query's shape.
const bool *bare_words(Texts words, Arena *arena) {
    bool *bare = arena_zeroed(arena, words.count + 2, sizeof *bare);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = without_possessive(arena, words.items[i]), *byte = word;
        while (*byte && (isalnum((unsigned char)*byte) || !isascii(*byte) || strchr("_.:-", *byte)))
            byte++;
        bare[i + 1] = !*byte && !strstr(word, "--");
    }
    return bare;
}

// Inside quotes it must stay inside: a quote is doubled, and so is a backslash.
static const char *copied(const Speller *speller, const char *typed, Texts before, Position at,
                          Arena *arena) {
    Buffer word = {0};
    if (is_in_frame(&speller->model->inventory, at)) // which has its own letter case
        return without_possessive(arena, typed);
    if (!speller->keeps_possessives || !is_in_string(at))
        typed = without_possessive(arena, typed);

    for (const char *byte = spell_copy(&speller->model->casings, typed, before, arena); *byte;
         byte++)
        buffer_format(&word, *byte == at.closer || *byte == '\\' ? "%c%c" : "%c", *byte, *byte);
    return buffer_finish(&word, arena);
}

// The question's word that a choice writes, if any. In a string, "Shop" is a word of the question
// even if the decoder took it for the table `shop`.
static const char *word_written(const Model *model, size_t choice, Position at, Texts words) {
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    if (choice >= symbols)
        return words.items[choice - symbols - 1];
    const char *symbol = vocabulary_token(&model->vocabulary, SYMBOLS, choice);
    if (!model->settings.linking || !is_in_string(at) ||
        names_find(&model->quoted, symbol) != NO_NAME)
        return NULL;
    const char *word = NULL; // the last, since a value tends to follow what it is a value of
    for (size_t i = 0; i < words.count; i++)
        word = strcasecmp(words.items[i], symbol) == 0 ? words.items[i] : word;
    return word;
}

Texts spell_units(const Speller *speller, const Example *example, Texts words, Arena *arena) {
    const Model *model = speller->model;
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS), slot = 0;
    Texts units = {arena_allocate(arena, example->form.count, sizeof(char *)), 0};
    for (Position at = {0}; units.count < example->form.count; units.count++) {
        size_t choice = example->form.ids[units.count],
               symbol = choice < symbols ? choice : TOKEN_UNKNOWN;
        const char *text = choice == TOKEN_UNKNOWN ? example->outline.slots[slot].piece
                                                   : word_written(model, choice, at, words);
        if (choice == TOKEN_UNKNOWN) // a blank that nothing can fill stays open
            text = text ? text : "?";
        else
            text = text ? copied(speller, text, units, at, arena)
                        : vocabulary_token(&model->vocabulary, SYMBOLS, choice);
        units.items[units.count] = text;
        at = position_after(at, &model->inventory.spellings[symbol], symbol, arena);
        slot += example->outline.count ? guide_length(&model->guide, choice) : 0;
    }
    return units;
}

const char *spell_form(Speller *speller, Texts units, Arena *arena) {
    const Model *model = speller->model;
    units = unframed(units, arena);
    speller->pieces.count = 0;
    for (size_t i = 0; i < units.count; i++)
        add_unpacked(arena, units.items[i], &speller->pieces);
    if (model->settings.packing)
        close_brackets(&speller->pieces);
    if (model->settings.stage == COARSE)
        return sketch_join(arena, &speller->pieces);
    spacing_join(&model->spacing, &speller->pieces, &speller->form);
    return arena_copy(arena, speller->form.text);
}
