#include "parser/copying.h"

#include "text/form_tokens.h"

// About this many of a frequent symbol's uses in an epoch are hidden.
static constexpr double hidden_uses = 0.7;

static size_t identical_symbol(const Linking *question, const Word *word) {
    for (size_t m = 0; m < word->match_count; m++)
        if (word->matches[m].is_identical && question->offered[word->matches[m].symbol])
            return word->matches[m].symbol;
    return 0;
}

// Words that no symbol on offer spells can be copied. Equal words share one choice.
static void find_copies(Linking *question) {
    for (size_t at = 1; at <= question->count; at++) {
        size_t first = 1;
        while (question->words[first] != question->words[at] &&
               strcmp(question->words[first]->plain, question->words[at]->plain) != 0)
            first++;
        question->copies[at] =
            identical_symbol(question, question->words[at]) ? 0 : question->symbols + first;
    }
}

// The rarer a symbol that the question spells, the more often it is hidden, and must be copied.
static bool is_hidden(size_t symbol, const Noise *noise) {
    return random_unit(noise->random) * (2 * hidden_uses + (double)noise->symbol_counts[symbol]) <
           hidden_uses;
}

static void hide_rare_symbols(Linking *question, Tokens form, const Noise *noise) {
    size_t *hidden = arena_zeroed(question->arena, question->count + 2, sizeof *hidden);
    for (size_t at = 1; at <= question->count; at++) {
        size_t symbol = identical_symbol(question, question->words[at]);
        if (symbol && is_hidden(symbol, noise)) {
            question->offered[symbol] = false;
            hidden[at] = symbol;
        }
    }
    find_copies(question);
    for (size_t at = 1; at <= question->count; at++) {
        if (hidden[at] && !question->copies[at]) // it has another spelling, which is still on offer
            question->offered[hidden[at]] = true;
        for (size_t i = 0; hidden[at] && question->copies[at] && i < form.count; i++)
            if (form.ids[i] == hidden[at]) {
                question->form[i] = question->copies[at];
                question->is_new[at] = true;
            }
    }
}

static Framing framing_of(const Model *model, size_t choice) {
    return model->inventory.framings && choice >= RESERVED_TOKENS &&
                   choice < vocabulary_size(&model->vocabulary, SYMBOLS)
               ? model->inventory.framings[choice - RESERVED_TOKENS]
               : (Framing){};
}

void offer_frames(const Model *model, bool *offered) {
    for (size_t id = 0; id < vocabulary_size(&model->vocabulary, SYMBOLS); id++) {
        Framing framing = framing_of(model, id);
        if (offered[id] && framing.words.count)
            offered[RESERVED_TOKENS + framing.frame] =
                offered[vocabulary_id(&model->vocabulary, SYMBOLS, FRAME_END)] = true;
    }
}

// A hidden name is copied word by word, in its frame.
static Tokens hide_rare_names(Linking *question, Item item, const Noise *noise) {
    const Model *model = question->model;
    SizeList form = {};
    bool in_string = false, *is_met = arena_zeroed(question->arena, question->symbols, 1);
    for (size_t i = 0; i < item.symbols.count; i++) {
        size_t choice = question->form[i];
        Framing framing = framing_of(model, choice);
        in_string = is_in_string_after(in_string, item.symbols.items[i]);
        size_t place = framing.words.count && !in_string
                           ? place_of_name(item.words, framing.words, question->arena)
                           : NO_NAME;
        if (place != NO_NAME && !is_met[choice] && is_hidden(choice, noise))
            question->offered[choice] = false;
        if (framing.words.count)
            is_met[choice] = true;
        if (place == NO_NAME || question->offered[choice]) {
            PUSH(&form, choice);
            continue;
        }
        PUSH(&form, RESERVED_TOKENS + framing.frame);
        for (size_t at = place + 1; at <= place + framing.words.count; at++) {
            question->is_new[at] = question->copies[at];
            PUSH(&form, question->copies[at] ? question->copies[at]
                                             : identical_symbol(question, question->words[at]));
        }
        PUSH(&form, vocabulary_id(&model->vocabulary, SYMBOLS, FRAME_END));
    }
    Tokens tokens = {arena_duplicate(question->arena, form.items, form.count, sizeof(size_t)),
                     form.count};
    free(form.items);
    return tokens;
}

Tokens choose_copies(Linking *question, Item item, const Noise *noise) {
    Tokens form = {question->form, item.symbols.count};
    question->copies = arena_zeroed(question->arena, question->count + 2, sizeof(size_t));
    if (!noise) {
        find_copies(question);
        return form;
    }
    hide_rare_symbols(question, form, noise);
    bool has_frames = question->model->inventory.framings && !is_sql_query(item.symbols);
    return has_frames ? hide_rare_names(question, item, noise) : form;
}
