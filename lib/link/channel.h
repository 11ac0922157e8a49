// How well a form explains the words of its question, by IBM Model 1.
#pragma once

#include "stream/record.h"

// As a symbol: the source of the words that nothing in the form accounts for.
enum { NOTHING };

// The chance that a symbol gives rise to a word.
typedef struct {
    uint32_t word, symbol;
    float chance;
} Translation;

// Sorted by word, then symbol. Starts zeroed.
typedef LIST(Translation) Channel;

// A question's words and its form's symbols, by the caller's numbers.
typedef struct {
    const size_t *words, *symbols; // the symbols are distinct, and start with NOTHING
    size_t word_count, symbol_count;
    uint8_t *name_lengths; // by word, then symbol: of the name, if the word is part of it
} Pairing;

// Learning from every so many examples keeps a large corpus quick. `pairs` is the sum of words
// times symbols.
size_t channel_stride(size_t pairs);

// Replaces what it knew.
void channel_learn(Channel *channel, const Pairing *pairings, size_t count);

// By word, then symbol: how much each would explain it.
double *channel_strengths(const Channel *channel, Pairing pairing, Arena *arena);

// A word's log probability, from the total strength of NOTHING and so many other symbols.
double channel_word_score(double total, size_t symbols);

// log P(question | form).
double channel_score(const Channel *channel, Pairing pairing, Arena *scratch);

// As a flat array of word, symbol and chance, and back.
Value channel_value(Record *owner, const Channel *channel);
void channel_read(Channel *channel, Record *owner, const Value *array);
