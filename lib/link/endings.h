// What follows a word in a question, and may belong to a value: the dot of "St. Louis", or the
// possessive of "Trader Joe's".
#pragma once

#include "link/corpus.h"

typedef enum { INNER_ENDING, LAST_DOT, LAST_POSSESSIVE, ENDING_KINDS } EndingKind;

typedef struct {
    const char *stem;
    const char *texts[ENDING_KINDS]; // may be empty
} Ending;

// One for each word, or none if all are empty.
typedef struct {
    Ending *items;
    size_t count;
} Endings;

Endings endings_of(const char *question, Arena *arena);

// For each kind, above zero if the training strings mostly keep it, and below if they drop it.
typedef struct {
    long of[ENDING_KINDS];
} EndingVotes;

void endings_learn(EndingVotes *votes, const char *question, Texts pieces, Arena *scratch);

// What to add to a word of a string, given the string's next word, or null after its last. Without
// votes, only a new value gets anything.
const char *ending_for(EndingVotes votes, Endings endings, const char *word, const char *next,
                       bool is_new, Arena *arena);

// As the model's field `endings`.
void endings_describe(Record *record, EndingVotes votes);
EndingVotes endings_read(Record *record);
