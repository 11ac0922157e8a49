#include "parser/speller.h"

#include <ctype.h>

#include "link/bare_words.h"
#include "link/frames.h"
#include "link/packing.h"
#include "text/form_tokens.h"
#include "text/numbers.h"

enum { LONGEST_PARTICLE = 3 };

Speller speller_new(const Model *model) {
    Speller speller = {.model = model, .habits = habits_of(model)};
    Arena scratch = {};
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

// One choice on its way to text.
typedef struct {
    const char *text;
    bool is_copy;
    Position at;
} Unit;

// In a string, "Shop" is a word of the question even if the decoder took it for the table `shop`.
static const char *word_meant(const Model *model, const char *symbol, Texts words, Arena *arena) {
    if (!model->settings.linking || names_find(&model->quoted, symbol) != NO_NAME)
        return nullptr;
    const char *meant = nullptr; // the last, since a value tends to follow what it is a value of
    for (size_t i = 0; i < words.count; i++)
        if (strcasecmp(words.items[i], symbol) == 0 ||
            strcmp(plain_number(arena, words.items[i]), symbol) == 0)
            meant = words.items[i];
    return meant;
}

static Unit *units_of(const Model *model, const Example *example, Texts words, Arena *arena) {
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS), slot = 0;
    Unit *units = arena_allocate(arena, example->form.count, sizeof *units);
    Position at = {};
    for (size_t i = 0; i < example->form.count; i++) {
        size_t choice = example->form.ids[i], symbol = choice < symbols ? choice : TOKEN_UNKNOWN;
        if (choice == TOKEN_UNKNOWN) { // a blank that nothing can fill stays open
            const char *piece = example->outline.slots[slot].piece;
            units[i] = (Unit){piece ? piece : "?", false, at};
        } else if (choice >= symbols) {
            units[i] = (Unit){words.items[choice - symbols - 1], true, at};
        } else {
            const char *text = vocabulary_token(&model->vocabulary, SYMBOLS, choice),
                       *word = is_in_string(at) ? word_meant(model, text, words, arena) : nullptr;
            units[i] = (Unit){word ? word : text, word != nullptr, at};
        }
        at = position_after(at, &model->inventory.spellings[symbol], symbol, arena);
        slot += example->outline.count ? guide_length(&model->guide, choice) : 0;
    }
    return units;
}

// Such as the "de" of "Rio de Janeiro", from someone who types capitals.
static bool is_particle(Unit unit, const Unit *next, Texts words) {
    bool has_capitals = false;
    for (size_t i = 1; i < words.count; i++)
        has_capitals |= isupper((unsigned char)*words.items[i]) != 0;
    return has_capitals && unit.at.argument && next && strlen(unit.text) <= LONGEST_PARTICLE;
}

// `next` is null for the string's last word.
static const char *in_string(const Speller *speller, Habits habits, Wording wording, Unit unit,
                             const Unit *next, Casing casing, Texts before, Arena *arena) {
    if (unit.is_copy && unit.at.has_code)
        unit.text = bare_copy(&speller->model->bare_marks, unit.text, arena);
    else if (unit.is_copy && !speller->keeps_possessives)
        unit.text = without_possessive(arena, unit.text);
    const char *ending =
        ending_for(speller->model->endings, wording.endings, unit.text, next ? next->text : nullptr,
                   unit.is_copy || (next && next->is_copy), arena);
    if (!unit.is_copy)
        return *ending ? arena_join(arena, unit.text,
                                    quoted_copy(habits, ending, before, unit.at, arena))
                       : unit.text;
    if (casing == TITLE_CASE && is_particle(unit, next, wording.words))
        casing = AS_TYPED;
    return quoted_copy(habits, cased(casing, arena_join(arena, unit.text, ending), arena), before,
                       unit.at, arena);
}

Texts spell_units(const Speller *speller, const Example *example, Wording wording, Arena *arena) {
    const Model *model = speller->model;
    size_t count = example->form.count;
    const Unit *units = units_of(model, example, wording.words, arena);
    Texts texts = {arena_allocate(arena, count, sizeof(char *)), 0};
    bool *is_typed = arena_allocate(arena, count, sizeof *is_typed);
    Habits habits = speller->habits;
    for (size_t i = 0; i < count; i++)
        habits.is_condition |= makes_a_condition(units[i].text, units[i].at);
    Governors walk = {};
    for (; texts.count < count; texts.count++) {
        const Unit *unit = &units[texts.count],
                   *next = texts.count + 1 < count && !is_closing_quote(unit[1].text) ? unit + 1
                                                                                      : nullptr;
        // A frame has its own letter case.
        bool is_framed = is_in_frame(&model->inventory, unit->at);
        Casing casing = unit->is_copy && !is_framed
                            ? casing_after(&model->casings, next_governor(&walk, texts, arena))
                            : AS_TYPED;
        const char *text = unit->text;
        if (is_in_string(unit->at) && !is_framed)
            text = in_string(speller, habits, wording, *unit, next, casing, texts, arena);
        else if (unit->is_copy)
            text = cased(casing, bare_copy(&model->bare_marks, text, arena), arena);
        texts.items[texts.count] = text;
        is_typed[texts.count] =
            unit->is_copy &&
            !(wording.has_markers && isdigit((unsigned char)strrchr(unit->text, '\0')[-1]));
    }
    if (schema_applies(&model->schema))
        escape_patterns(texts, is_typed, wildcards_in("%_") & ~model->schema.wildcards, arena);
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
