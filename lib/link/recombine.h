// New training examples from old ones. Where a question spells out the name of something in its
// form, both are swapped for another pair that was seen in the same kind of place.
#pragma once

#include "base/random.h"
#include "link/corpus.h"

typedef struct Recombiner Recombiner;

// The corpus must be packed, and must outlive it.
Recombiner *recombiner_new(const Corpus *corpus);

// The item with each of its pairs swapped with this chance. Several threads may call it at once.
Item recombine(const Recombiner *recombiner, size_t item, double chance, Random *random,
               Arena *arena);

void recombiner_free(Recombiner *recombiner);
