#include "nn/loss.h"

#include <string.h>

// The gradient, softmax(row) - aim, is known at once, so nothing is recorded.
void cross_entropy(Tape *tape, Matrix *logits, const size_t *targets, double smoothing,
                   double scale) {
    size_t width = logits->columns;
    float *slopes = tape_floats(tape, width);
    for (size_t r = 0; r < logits->rows; r++) {
        float *row = matrix_row(logits, r);
        double loss =
            kernels()->softmax_forward(slopes, row, width) - (1 - smoothing) * row[targets[r]];
        if (smoothing > 0)
            loss -= smoothing *
                    kernels()->spread_above(slopes, row, width, NOT_OFFERED / 2, (float)-smoothing);
        tape->loss += scale * loss;
        slopes[targets[r]] -= (float)(1 - smoothing);
        memset(row, 0, width * sizeof *row);
        kernels()->add_scaled(row, slopes, width, (float)scale);
    }
    give_gradient(logits, logits->values);
}
