// Word stems, so that "cities" meets `city`. The stemmer is English; in other languages it does
// little harm, and equal beginnings still count as similar.
#pragma once

#include "base/arena.h"

// A folded word without the accents of Latin, Greek and Cyrillic letters.
[[gnu::returns_nonnull]] const char *without_accents(Arena *arena, const char *word);

// For one thread at a time.
typedef struct sb_stemmer Stemmer;

Stemmer *stemmer_new();
void stemmer_free(Stemmer *stemmer);

// Of a folded word, without accents.
[[gnu::returns_nonnull]] const char *word_stem(Stemmer *stemmer, Arena *arena, const char *word);
