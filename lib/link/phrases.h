// Finding the phrase of a question that a part of its query stands for.
#pragma once

#include "form/sql_cuts.h"
#include "link/corpus.h"

typedef struct {
    size_t start, end; // among the words; both 0 for no phrase
} Phrase;

typedef struct Phrasebook Phrasebook;

Phrasebook *phrasebook_new();

// Shows it an example, and the phrases there that spell values.
void phrasebook_add(Phrasebook *book, Texts words, SqlTokens query, const Phrase *values,
                    size_t value_count);

// Once, after the last example.
void phrasebook_learn(Phrasebook *book);

// The phrase that should go with the cut. It is never the question's start.
Phrase phrase_for(Phrasebook *book, Texts words, const Cut *cut, Arena *scratch);

void phrasebook_free(Phrasebook *book);
