#include "parser/speller.h"

#include "base/utf8.h"
#include "link/frames.h"
#include "link/packing.h"
#include "text/form_tokens.h"
#include "text/numbers.h"
#include "text/stems.h"

Speller speller_new(const Model *model) {
    return (Speller){.model = model, .habits = habits_of(model)};
}

void speller_free(Speller *speller) {
    free(speller->pieces.items);
    buffer_free(&speller->form);
}

// One choice on its way to text.
typedef struct {
    const char *text;
    bool is_copy;
    Position at;
} Unit;

// In a string, "Shop" is a word of the question even if the decoder took it for the table `shop`,
// and "Víctor" is not the Victor that training had.
static const char *word_meant(const Speller *speller, const char *symbol, Texts words,
                              Arena *arena) {
    bool is_value = names_find(&speller->model->quoted, symbol) != NO_NAME;
    const char *meant = NULL; // the last, since a value tends to follow what it is a value of
    for (size_t i = 0; (!is_value || speller->habits.keeps_accents) && i < words.count; i++) {
        const char *word = words.items[i];
        bool has_accents = !is_ascii(word, strlen(word));
        if (is_value
                ? has_accents && strcasecmp(without_accents(arena, word), symbol) == 0
                : strcasecmp(word, symbol) == 0 || strcmp(plain_number(arena, word), symbol) == 0)
            meant = word;
    }
    return meant;
}

static Unit *units_of(const Speller *speller, const Example *example, Texts words, Arena *arena) {
    const Model *model = speller->model;
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS), slot = 0;
    Unit *units = arena_allocate(arena, example->form.count, sizeof *units);
    Position at = {0};
    for (size_t i = 0; i < example->form.count; i++) {
        size_t choice = example->form.ids[i], symbol = choice < symbols ? choice : TOKEN_UNKNOWN;
        if (choice == TOKEN_UNKNOWN) { // a blank that nothing can fill stays open
            const char *piece = example->outline.slots[slot].piece;
            units[i] = (Unit){piece ? piece : "?", false, at};
        } else if (choice >= symbols) {
            units[i] = (Unit){words.items[choice - symbols - 1], true, at};
        } else {
            const char *text = vocabulary_token(&model->vocabulary, SYMBOLS, choice),
                       *word = model->settings.linking && is_in_string(at)
                                   ? word_meant(speller, text, words, arena)
                                   : NULL;
            units[i] = (Unit){word ? word : text, word != NULL, at};
        }
        at = position_after(at, &model->inventory.spellings[symbol], symbol, arena);
        slot += example->outline.count ? guide_length(&model->guide, choice) : 0;
    }
    return units;
}

// If training does not show whether values keep it, only a new one does. `next` may be NULL.
static const char *ending_of(const Speller *speller, Endings endings, Unit unit, const Unit *next,
                             Arena *arena) {
    next = next && !is_closing_quote(next->text) ? next : NULL;
    long votes = speller->model->endings.at[next ? INSIDE_VALUE : ENDING_VALUE];
    bool is_new = unit.is_copy || (next && next->is_copy);
    return votes > 0 || (!votes && is_new)
               ? missing_ending(endings, unit.text, next ? next->text : NULL, arena)
               : "";
}

static const char *in_string(const Speller *speller, Endings endings, Unit unit, const Unit *next,
                             Texts before, const char *governor, Arena *arena) {
    const Habits *habits = &speller->habits;
    if (unit.is_copy && !habits->keeps_possessives)
        unit.text = without_possessive(arena, unit.text);
    const char *ending = ending_of(speller, endings, unit, next, arena);
    if (!unit.is_copy)
        return *ending ? arena_join(arena, unit.text,
                                    quoted_copy(habits, ending, before, unit.at, arena))
                       : unit.text;
    const char *copy =
        spell_copy(&speller->model->casings, arena_join(arena, unit.text, ending), governor, arena);
    return quoted_copy(habits, copy, before, unit.at, arena);
}

Texts spell_units(const Speller *speller, const Example *example, Wording wording, Arena *arena) {
    const Model *model = speller->model;
    size_t count = example->form.count;
    const Unit *units = units_of(speller, example, wording.words, arena);
    Texts texts = {arena_allocate(arena, count, sizeof(char *)), 0};
    Governors walk = {0};
    for (; texts.count < count; texts.count++) {
        const Unit *unit = &units[texts.count], *next = texts.count + 1 < count ? unit + 1 : NULL;
        const char *text = unit->text,
                   *governor = unit->is_copy ? next_governor(&walk, texts, arena) : "";
        bool is_framed =
            is_in_frame(&model->inventory, unit->at); // a frame has its own letter case
        if (is_in_string(unit->at) && !is_framed)
            text = in_string(speller, wording.endings, *unit, next, texts, governor, arena);
        else if (unit->is_copy)
            text = bare_copy(&speller->habits, text, arena);
        if (unit->is_copy && !is_in_string(unit->at))
            text = spell_copy(&model->casings, text, governor, arena);
        texts.items[texts.count] = text;
    }
    return texts;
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
