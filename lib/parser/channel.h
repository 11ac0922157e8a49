// How well a form explains the words of its question, by IBM Model 1. The decoder can leave a word
// unaccounted for, or take "largest" for `argmin`; this second opinion reranks its beam.
#pragma once

#include "parser/example.h"
#include "stream/record.h"

// The chance that a symbol gives rise to a word. With the symbol TOKEN_START: that nothing does.
typedef struct {
    uint32_t word, symbol;
    float chance;
} Translation;

// Sorted by word, then symbol. Starts zeroed.
typedef LIST(Translation) Channel;

// `spellings` has an entry for each of the `symbols`.
typedef struct {
    const Spelling *spellings;
    size_t symbols;
} SymbolNames;

// Replaces what it knew.
void channel_learn(Channel *channel, SymbolNames names, const Example *examples, size_t count);

// log P(question | form).
double channel_score(const Channel *channel, SymbolNames names, const Example *question,
                     Tokens form, Arena *scratch);

// As a flat array of word, symbol and chance, and back.
Value channel_value(Record *owner, const Channel *channel);
void channel_read(Channel *channel, Record *owner, const Value *array);
