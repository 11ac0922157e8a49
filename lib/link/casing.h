// How a word copied from a question is spelt in the form: as typed, in lower case, and so on.
#pragma once

#include "link/corpus.h"

// In order of preference.
typedef enum {
    UNACCENTED,
    LOWER_CASE,
    TITLE_CASE,
    UPPER_CASE,
    AS_TYPED,
    PLAIN_NUMBER,
    CASINGS
} Casing;

extern const char *const casing_names[CASINGS];

// CASINGS if there is no such name.
Casing casing_named(const char *name);

const char *cased(Casing casing, const char *typed, Arena *arena);

// Starts zeroed.
typedef struct {
    size_t of[CASINGS];
} CasingVotes;

// For every casing that turns the one into the other.
void casing_vote(CasingVotes *votes, const char *typed, const char *written, Arena *arena);

Casing casing_winner(CasingVotes votes, Casing preferred);

// Starts zeroed.
typedef struct {
    Names governors; // the nearest word before a copied one; "" stands for all
    LIST(Casing) casings;
} Casings;

// Goes by the symbols that are also words of their question. Keeps what the corpus does not show.
void casings_learn(Casings *casings, const Corpus *corpus);

void casings_extend(Casings *to, const Casings *from);

Casing casing_after(const Casings *casings, const char *governor);

// As a map from a governor to its casing's name, and back.
Value casings_value(Record *owner, const Casings *casings);
void casings_read(Casings *casings, Record *owner, const Value *map);

void casings_free(Casings *casings);
