// The numeric inner loops, in one version for each instruction set.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

// Element (r, c) is data[r * row_step + c * column_step].
typedef struct {
    const float *data;
    size_t rows, columns, row_step, column_step;
} View;

static inline View view_of(const float *data, size_t rows, size_t columns) {
    return (View){data, rows, columns, columns, 1};
}

static inline View transposed(View view) {
    return (View){view.data, view.columns, view.rows, view.column_step, view.row_step};
}

// One position of one sequence. Gates are [input, forget, candidate, output], each `size` wide.
typedef struct {
    size_t size;
    float *gates;         // their activations; then their gradient
    float *previous_cell; // kept for the backward pass
    float *squashed_cell; // tanh of the new cell, likewise
} LstmCell;

typedef struct {
    float rate;
    float clip;      // bound on each element of the gradient
    float smoothing; // of the squared gradient
    float epsilon;
    float momentum, shrink; // for Adam: of the gradient, and the weights' factor
} UpdateRule;

typedef struct {
    const char *name;
    size_t panel_width;

    // Lays `b` out for `multiply`, in b.rows * round_up(b.columns, panel_width) floats.
    void (*pack)(float *panels, View b);
    // c = a b, or c += a b. A row of c does not depend on the other rows, nor on their number.
    void (*multiply)(float *c, View a, const float *panels, size_t columns, bool add);
    // The same for c = a b', without packing: for a few long rows on each side.
    void (*row_products)(float *c, View a, View b, bool add);

    // c += a b, skipping the zeros of `a`. `b` is not transposed. Both reset `scratch`.
    void (*sparse_multiply)(float *c, View a, View b, Arena *scratch);
    // dw += x' dy, and dx += dy w' wherever x is not zero.
    void (*sparse_backward)(float *dx, float *dw, View x, View w, View dy, Arena *scratch);

    // The gates have two shares, and `input` may be at->gates. `cell` is updated in place.
    void (*lstm_forward)(const LstmCell *at, const float *input, const float *recurrent,
                         float *cell, float *hidden);
    // The hidden state's gradient is d_hidden + d_output. `d_cell` is updated in place.
    void (*lstm_backward)(const LstmCell *at, const float *d_hidden, const float *d_output,
                          float *d_cell);

    void (*tanh_forward)(float *y, const float *x, size_t count);
    void (*tanh_backward)(float *dy_to_dx, const float *y, size_t count);

    // Returns the logarithm of the sum of exp(x). `y` may be `x`.
    float (*softmax_forward)(float *y, const float *x, size_t count);
    void (*softmax_backward)(float *dy_to_dx, const float *y, size_t count);

    // Adds even shares of `amount` to y wherever x is above `floor`. Returns the mean of those x.
    float (*spread_above)(float *y, const float *x, size_t count, float floor, float amount);

    // y = mask x / (1 - rate). The mask depends only on the key, so this is its own backward pass.
    void (*dropout)(float *y, const float *x, size_t count, float rate, uint32_t key);

    void (*add_scaled)(float *y, const float *x, size_t count, float scale);

    float (*dot)(const float *x, const float *y, size_t count);

    bool (*are_finite)(const float *x, size_t count);

    // The first place from `first` on where x is above `floor`, or else `count`.
    size_t (*next_above)(const float *x, size_t first, size_t count, float floor);

    // Clips, updates the weights, and zeroes the gradient, in one pass.
    void (*rmsprop)(float *weights, float *gradient, float *squares, size_t count, UpdateRule rule);
    // The same for AdamW. The caller folds the correction of bias into the rate.
    void (*adam)(float *weights, float *gradient, float *squares, float *means, size_t count,
                 UpdateRule rule);
} Kernels;

// The last two exist only on x86-64.
extern const Kernels kernels_portable, kernels_avx2, kernels_avx512;

// The best set for this processor, or the one named by SEMPIPE_KERNELS.
const Kernels *kernels();

// The sets this processor can run, best first; null after the last.
const Kernels *supported_kernels(size_t position);

// For the calling thread. Tiny numbers are a hundred times slower and make no difference here.
void flush_denormals();
