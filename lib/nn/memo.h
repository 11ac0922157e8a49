// In decoding, an LSTM meets the same few inputs again and again. A memo keeps their products. Rows
// do not depend on one another, so the results are exactly those of `linear`.
#pragma once

#include "nn/layers.h"

// For one thread, and for as long as the weights do not change.
Memos *memos_new();
void memos_free(Memos *memos);

// The output for each row of x, which lasts until the layer's next call. The tape must have memos.
const float **remembered_linear(Tape *tape, Linear layer, Matrix *x);
