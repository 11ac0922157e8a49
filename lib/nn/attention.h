// Dot-product attention between packed sequences, in steps that other layers can come between.
#pragma once

#include "nn/tape.h"

// A number for each query of sequence i and each position of memory i, packed query by query.
typedef struct {
    Matrix *numbers; // one row
    Sequences queries, memory;
    size_t *starts; // of each sequence in `numbers`
} Pairs;

// For a search, which attends to one memory at every step: lays it out once for add_attended.
void pack_memory(Tape *tape, Matrix *memory, Sequences sequences);

// q m' for each pair.
Pairs pair_scores(Tape *tape, Matrix *queries, Sequences query_sequences, Matrix *memory,
                  Sequences memory_sequences);

// Adds gates[query][gate] * hints[query][position] to each pair, in place.
void add_hints(Tape *tape, Pairs scores, const float *const *hints, Matrix *gates, size_t gate);

// Each pair times factors[sequence][position].
Pairs scale_pairs(Tape *tape, Pairs scores, const float *const *factors);

// Over the positions, for each query.
Pairs pair_softmax(Tape *tape, Pairs scores);

// Adds the weighted rows of its memory to each query's row of `sums`, in place.
void add_attended(Tape *tape, Matrix *sums, Pairs weights, Matrix *memory);

// Where the numbers of a query of this sequence start. `query` counts through all sequences.
static inline size_t pair_row(Pairs pairs, size_t sequence, size_t query) {
    return pairs.starts[sequence] +
           (query - pairs.queries.starts[sequence]) * sequence_length(pairs.memory, sequence);
}
