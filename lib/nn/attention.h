// Dot-product attention between packed sequences.
#pragma once

#include "nn/tape.h"

// The rows of query sequence i attend to the rows of memory sequence i.
// For each query q and its memory M, the result's row is softmax(q M') M.
Matrix *attention(Tape *tape, Matrix *queries, Sequences query_sequences, Matrix *memory,
                  Sequences memory_sequences);
