// Raises the logit of each symbol that is linked to the question word being attended to.
#pragma once

#include "nn/attention.h"

enum { EVIDENCE_KINDS = 6 };

// On the gates, so that a link can outweigh a symbol's own logit early in training.
static constexpr float EVIDENCE_SCALE = 1.5F;

typedef struct {
    size_t position;
    size_t choice; // a symbol, or the number of symbols plus the position of a word to copy
    float evidence[EVIDENCE_KINDS];
} Link;

// What one question can choose from.
typedef struct {
    const bool *offered; // for each symbol
    const Link *links;   // a copy is on offer if it has one
    size_t link_count;
} Choices;

// The logits of the symbols and then of the copies. A choice on offer gets its own logit, or for a
// copy that of the symbol `unknown`, and for each link weights[position] * (gates . evidence).
// Going back overwrites `logits`.
Matrix *add_evidence(Tape *tape, Matrix *logits, size_t unknown, Pairs weights, Matrix *gates,
                     const Choices *choices);
