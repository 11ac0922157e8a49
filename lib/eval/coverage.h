// Accuracy against coverage: how right the answers are if only the most confident are given.
#pragma once

#include "eval/tally.h"

typedef struct {
    double confidence;
    bool is_right;
} Outcome;

typedef LIST(Outcome) Outcomes;

// A `tree_answered` score for about each tenth of the examples, labelled with the `coverage` in
// percent. Its `threshold` is the --min-confidence that answers just those. Sorts the outcomes.
void write_coverage(Outcomes *outcomes, const Tally *overall, Writer *writer);
