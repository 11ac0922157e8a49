// An LSTM over packed sequences.
#pragma once

#include "nn/layers.h"

typedef struct {
    Linear input;      // to all four gates at once
    Weight *recurrent; // size x 4 size
} Lstm;

// One row for each sequence.
typedef struct {
    Matrix *hidden, *cell;
} LstmState;

typedef struct {
    Matrix *outputs; // one row for each position
    LstmState last;
} LstmResult;

typedef enum { FORWARDS, BACKWARDS } Direction;

Lstm lstm_new(Weights *weights, const char *part, size_t inputs, size_t size);

// A zeroed `first` starts from zero.
LstmResult lstm(Tape *tape, Lstm layer, Matrix *x, Sequences sequences, LstmState first,
                Direction direction);

// Two LSTMs from zero, one each way, with their states side by side.
LstmResult bilstm(Tape *tape, Lstm backwards, Lstm forwards, Matrix *x, Sequences sequences);

// For a search: each row of x moves on from the row of `before` that is its parent. Rows with one
// parent share its product.
LstmState lstm_step(Tape *tape, Lstm layer, Matrix *x, LstmState before, const size_t *parents);
