// Layers that treat each row on its own.
#pragma once

#include "nn/tape.h"

typedef struct {
    Weight *matrix; // inputs x outputs
    Weight *bias;
} Linear;

Linear linear_new(Weights *weights, const char *part, size_t inputs, size_t outputs);
Matrix *linear(Tape *tape, Linear layer, Matrix *x);

// A whole weight as a matrix, whose gradient is the weight's.
Matrix *weight_matrix(Tape *tape, const Weight *weight);

// The given rows of x. They must stay valid until the backward pass.
Matrix *gather(Tape *tape, Matrix *x, const size_t *rows, size_t count);

Matrix *dropout(Tape *tape, Matrix *x, double rate);
Matrix *tanh_layer(Tape *tape, Matrix *x);

// Side by side.
Matrix *concatenate(Tape *tape, Matrix *left, Matrix *right);

// Adds scale * -log softmax(row)[target] to the loss for each row. Uses up the logits.
void cross_entropy(Tape *tape, Matrix *logits, const size_t *targets, double scale);
