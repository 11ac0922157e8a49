#include "parser/grammar.h"

static bool is_spelt(const Example *question, size_t symbol) {
    for (size_t i = 0; i < question->choices.link_count; i++)
        if (question->choices.links[i].choice == symbol &&
            question->choices.links[i].evidence[IDENTICAL] > 0)
            return true;
    return false;
}

bool is_allowed(const Model *model, const Example *question, const bool *bare, const Step *step,
                size_t choice) {
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    Position at = step->position;
    if (model->settings.stage == FINE) // only what fits the sketch is on offer
        return true;
    const Spelling *spellings = model->inventory.spellings;
    bool is_word = choice >= symbols || spellings[choice].is_word;
    if ((is_word || spellings[choice].frames) && model->nests_words && !at.depth)
        return false;
    const Spelling *previous = &spellings[step->previous];
    if (previous->qualifies &&
        (!is_word || (choice < symbols && spellings[choice].is_qualified && !is_in_string(at))))
        return false;
    if (choice < symbols && spellings[choice].is_suffix && !previous->is_word &&
        step->previous != TOKEN_UNKNOWN)
        return false;
    if (is_in_frame(&model->inventory, at))
        return choice >= symbols ? bare[choice - symbols]
               : is_word         ? is_spelt(question, choice)
                                 : at.argument && spellings[choice].closes_string == at.closer;
    if (choice >= symbols)
        return (is_in_string(at) && !at.has_code) || bare[choice - symbols];
    if (choice == TOKEN_END)
        return step->previous != TOKEN_START && !(model->settings.packing && is_in_string(at));
    if (choice == TOKEN_UNKNOWN || !model->settings.packing)
        return choice != TOKEN_UNKNOWN;
    const Spelling *spelling = &spellings[choice];
    if (!is_in_string(at))
        return may_follow(at, spelling);
    return names_find(&model->quoted, vocabulary_token(&model->vocabulary, SYMBOLS, choice)) !=
               NO_NAME ||
           (may_follow(at, spelling) &&
            (spelling->closes_string || !model->settings.linking || is_spelt(question, choice)));
}
