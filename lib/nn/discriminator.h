// Tells which of two classes a sequence is from, as a loss on the states that encode it.
#pragma once

#include "nn/layers.h"

typedef struct {
    Weight *query; // pools the states, by attention
    Linear output;
} Discriminator;

Discriminator discriminator_new(Weights *weights, const char *part, size_t size);

// Adds scale times the negative log-likelihood of the classes, each 0 or 1, to the loss. With
// `reversed`, the gradient changes sign on its way into the states.
void discriminate(Tape *tape, Discriminator layer, Matrix *states, Sequences sequences,
                  const size_t *classes, double scale, bool reversed);
