// Layers compute as they are called and leave their backward pass here, so that no model needs
// one of its own.
#pragma once

#include "base/random.h"
#include "math/product.h"
#include "nn/weights.h"

typedef struct {
    size_t rows, columns;
    float *values;
    float *gradient;  // made on first use: see gradient_of
    bool is_constant; // a linear layer then skips its gradient
    float dropped;    // the share that dropout has zeroed
    float **panels;   // Null, or as pack_memory left them
} Matrix;

// Sequences packed one after another as the rows of a matrix, with no padding.
typedef struct {
    size_t count;
    size_t *starts; // count + 1 of them
} Sequences;

typedef struct Memos Memos;
typedef struct Tape Tape;
typedef void Backward(Tape *tape, void *saved);

typedef struct {
    Backward *backward;
    void *saved;
} TapeEntry;

// To train, set the first three fields. To decode, set `memos`: the tape then records nothing,
// drops nothing, and multiplies by packed weights.
struct Tape {
    float *gradients; // flat, laid out as the weights are
    Product *product;
    Random random; // for dropout
    Memos *memos;
    double loss;
    LIST(TapeEntry) entries;
    Arena arena;   // everything made since the last reset
    Arena scratch; // for one product at a time
};

static inline bool tape_is_training(const Tape *tape) {
    return tape->gradients != nullptr;
}

// Copies `size` bytes for `backward` to use.
void tape_record(Tape *tape, Backward *backward, const void *saved, size_t size);

// Adds the gradient of the loss to tape->gradients.
void tape_backward(Tape *tape);

// The loss goes on adding up, as the gradients do.
void tape_reset(Tape *tape);
void tape_free(Tape *tape);

// Not zeroed.
float *tape_floats(Tape *tape, size_t count);
[[gnu::returns_nonnull]] size_t *tape_sizes(Tape *tape, size_t count);
Matrix *matrix_new(Tape *tape, size_t rows, size_t columns);

Matrix *matrix_zeroed(Tape *tape, size_t rows, size_t columns);

// `starts[0]` is 0; the caller fills in the rest.
Sequences sequences_new(Tape *tape, size_t count);

// Each row as a sequence of its own.
Sequences single_rows(Tape *tape, size_t count);

// Zeroed at the first call; layers add to it.
float *gradient_of(Tape *tape, Matrix *matrix);

// Adds `spent`, which the caller has no more use for: a matrix with no gradient yet takes it over.
void give_gradient(Matrix *matrix, float *spent);

static inline float *weight_gradient(const Tape *tape, const Weight *weight) {
    return tape->gradients + weight->offset;
}

static inline size_t matrix_size(const Matrix *matrix) {
    return matrix->rows * matrix->columns;
}

static inline float *matrix_row(const Matrix *matrix, size_t row) {
    return matrix->values + row * matrix->columns;
}

static inline View matrix_view(const Matrix *matrix) {
    return view_of(matrix->values, matrix->rows, matrix->columns);
}

static inline size_t sequence_length(Sequences sequences, size_t which) {
    return sequences.starts[which + 1] - sequences.starts[which];
}
