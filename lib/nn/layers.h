// Layers that treat each row on its own.
#pragma once

#include "nn/tape.h"

typedef struct {
    Weight *matrix; // inputs x outputs
    Weight *bias;   // may be null
} Linear;

Linear linear_new(Weights *weights, const char *part, size_t inputs, size_t outputs);
Matrix *linear(Tape *tape, Linear layer, Matrix *x);

// For one of the inputs that the layer takes side by side. The parts' outputs add up to its own.
Linear linear_part(Tape *tape, Linear layer, size_t which);

// A whole weight as a matrix, whose gradient is the weight's.
Matrix *weight_matrix(Tape *tape, const Weight *weight);

// The given rows of x. They must stay valid until the backward pass.
Matrix *gather(Tape *tape, Matrix *x, const size_t *rows, size_t count);

Matrix *dropout(Tape *tape, Matrix *x, double rate);
Matrix *tanh_layer(Tape *tape, Matrix *x);

// The same values, with a gradient of the opposite sign.
Matrix *reverse_gradient(Tape *tape, Matrix *x);

// Side by side.
Matrix *concatenate(Tape *tape, Matrix *left, Matrix *right);

Matrix *sum(Tape *tape, Matrix *x, Matrix *other);

typedef struct {
    size_t to, from;
    float weight;
} Term;

static inline Term *tape_terms(Tape *tape, size_t count) {
    return arena_allocate(&tape->arena, count, sizeof(Term));
}

// Each term adds weight * x[from] to row `to`. They must stay valid until the backward pass.
Matrix *weighted_sums(Tape *tape, Matrix *x, size_t rows, const Term *terms, size_t count);

// A table of embeddings, ready to serve as an output layer too.
typedef struct {
    Matrix *table;
    float *panels;
} Tied;

Tied tie(Tape *tape, Matrix *table);

// The dot product of each row of x with each row of the table.
Matrix *tied_linear(Tape *tape, Tied tied, Matrix *x);
