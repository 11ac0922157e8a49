#pragma once

#include "nn/tape.h"

// The logit of a choice that is not on offer.
static constexpr float NOT_OFFERED = -1e30F;

// Adds scale * the cross-entropy of softmax(row) to the loss for each row. The aim is the target,
// except for a share `smoothing` that is spread over all that is on offer. Uses up the logits.
void cross_entropy(Tape *tape, Matrix *logits, const size_t *targets, double smoothing,
                   double scale);
