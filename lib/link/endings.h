// What follows a word in a question, and may belong to a value: the dot of "St. Louis", or the
// possessive of "Trader Joe's".
#pragma once

#include "link/corpus.h"

typedef enum { INSIDE_VALUE, ENDING_VALUE, VALUE_PLACES } ValuePlace;

typedef struct {
    const char *stem;
    const char *at[VALUE_PLACES]; // may be empty
} Ending;

// One for each word, or none if all are empty.
typedef struct {
    Ending *items;
    size_t count;
} Endings;

Endings endings_of(const char *question, Arena *arena);

// For a word of a string, and the string's next word, or NULL after its last. Empty if the question
// has nothing there, or if `word` has it already.
const char *missing_ending(Endings endings, const char *word, const char *next, Arena *arena);

// Above zero if the training strings mostly keep them, and below if they drop them.
typedef struct {
    long at[VALUE_PLACES];
} EndingVotes;

void endings_learn(EndingVotes *votes, const char *question, Texts pieces, Arena *scratch);

// As fields of a model. Reading adds to the votes.
void endings_describe(Record *record, EndingVotes votes);
void endings_read(EndingVotes *votes, const Record *record);
