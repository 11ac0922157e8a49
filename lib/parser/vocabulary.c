#include "parser/vocabulary.h"

#include <string.h>

#include "stream/example.h"

const char *const side_fields[SIDES] = {"question", "form", "sketch"};

size_t vocabulary_size(const Vocabulary *vocabulary, Side side) {
    return RESERVED_TOKENS + vocabulary->sides[side].list.count;
}

size_t vocabulary_id(const Vocabulary *vocabulary, Side side, const char *token) {
    size_t number = names_find(&vocabulary->sides[side], token);
    return number == NO_NAME ? TOKEN_UNKNOWN : RESERVED_TOKENS + number;
}

const char *vocabulary_token(const Vocabulary *vocabulary, Side side, size_t id) {
    return vocabulary->sides[side].list.items[id - RESERVED_TOKENS];
}

size_t vocabulary_extend(Vocabulary *to, const Vocabulary *from, Side side) {
    size_t before = vocabulary_size(to, side);
    names_extend(&to->sides[side], &from->sides[side]);
    return vocabulary_size(to, side) - before;
}

void vocabulary_describe(Record *record, const Vocabulary *vocabulary, Side side) {
    record_reset(record, "vocab");
    record_set_text(record, "field", side_fields[side]);
    record_set(record, "tokens", value_texts(record, &vocabulary->sides[side].list));
}

void vocabulary_free(Vocabulary *vocabulary) {
    for (Side side = WORDS; side < SIDES; side++)
        names_free(&vocabulary->sides[side]);
}

void token_counts_add(TokenCounts *counts, Side side, const char *token) {
    size_t number = names_add(&counts->seen.sides[side], token);
    if (side == WORDS && number == counts->word_counts.count)
        PUSH(&counts->word_counts, 0);
    if (side == WORDS)
        counts->word_counts.items[number]++;
}

void token_counts_state(TokenCounts *counts, Record *record) {
    for (Side side = WORDS; side < SIDES; side++) {
        if (record_has_text(record, "field", side_fields[side])) {
            names_read(&counts->stated.sides[side], record, "tokens");
            counts->is_stated[side] = true;
        }
    }
}

Vocabulary token_counts_vocabulary(const TokenCounts *counts, size_t min_count) {
    if (!counts->word_counts.count && !(counts->is_stated[WORDS] && counts->is_stated[SYMBOLS]))
        fail_without_examples(TRAIN);
    Vocabulary vocabulary = {};
    vocabulary_extend(&vocabulary, &counts->stated, WORDS);
    for (size_t i = 0; !counts->is_stated[WORDS] && i < counts->word_counts.count; i++)
        if (counts->word_counts.items[i] >= min_count)
            names_add(&vocabulary.sides[WORDS], counts->seen.sides[WORDS].list.items[i]);
    // A training form must be possible to write, whatever the records say.
    vocabulary_extend(&vocabulary, &counts->stated, SYMBOLS);
    vocabulary_extend(&vocabulary, &counts->seen, SYMBOLS);
    return vocabulary;
}

void token_counts_free(TokenCounts *counts) {
    vocabulary_free(&counts->seen);
    vocabulary_free(&counts->stated);
    free(counts->word_counts.items);
}
