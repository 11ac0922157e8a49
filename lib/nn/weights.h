// A model's weights: named matrices in one flat array. Gradients and optimiser state are flat
// arrays with the same layout.
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "math/kernels.h"

enum { CACHE_LINE_FLOATS = 16 };

typedef enum {
    WEIGHT_TABLE,     // rows are looked up or added, never multiplied
    WEIGHT_DENSE,     // multiplies whole sequences
    WEIGHT_RECURRENT, // multiplies one step at a time
} WeightUse;

typedef struct {
    const char *name; // "encoder.recurrent"
    size_t rows, columns;
    WeightUse use;
    size_t parts;  // equal runs of rows, each of which is multiplied on its own
    size_t offset; // in the flat arrays
    float *values;
    float *panels, *transposed_panels; // as of the last weight_pack
} Weight;

// Starts zeroed. Add every weight, then allocate.
typedef struct {
    LIST(Weight *) list;
    size_t size; // floats in a flat array
    float *values;
    Arena arena;
} Weights;

Weight *weights_add(Weights *weights, const char *part, const char *name, size_t rows,
                    size_t columns, WeightUse use);
void weights_allocate(Weights *weights);

Weight weight_part(const Weight *weight, size_t which);

// A zeroed flat array that lasts as long as the weights.
float *weights_new_array(Weights *weights);

// Null if there is none.
Weight *weights_find(const Weights *weights, const char *name);

// Draws from U(-range, range). A weight's values depend only on the seed and its name.
void weight_randomise(Weight *weight, uint64_t seed, double range);

// Call after the values change. Training needs recurrent weights, both ways round; decoding needs
// every matrix, one way.
void weight_pack(Weight *weight, bool for_training);

void weights_free(Weights *weights);

static inline size_t weight_size(const Weight *weight) {
    return weight->rows * weight->columns;
}

static inline View weight_view(const Weight *weight) {
    return view_of(weight->values, weight->rows, weight->columns);
}
