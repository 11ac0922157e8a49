#include "nn/loss.h"

// The gradient, softmax(row) - aim, is known at once, so nothing is recorded.
void cross_entropy(Tape *tape, Matrix *logits, const size_t *targets, double smoothing,
                   double scale) {
    float *gradient = gradient_of(tape, logits);
    for (size_t r = 0; r < logits->rows; r++, gradient += logits->columns) {
        float *row = matrix_row(logits, r);
        double aimed = (1 - smoothing) * row[targets[r]];
        if (smoothing > 0)
            aimed +=
                smoothing * kernels()->spread_above(gradient, row, logits->columns, NOT_OFFERED / 2,
                                                    (float)(-smoothing * scale));
        tape->loss += scale * (kernels()->softmax_forward(row, row, logits->columns) - aimed);
        row[targets[r]] -= (float)(1 - smoothing);
        kernels()->add_scaled(gradient, row, logits->columns, (float)scale);
    }
}
