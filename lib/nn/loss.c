#include "nn/loss.h"

// Takes the even part of the aim from the gradient, and returns that part's mean logit.
static double smooth(const float *row, float *gradient, size_t columns, double amount) {
    float total = 0, offered = 0;
    for (size_t i = 0; i < columns; i++) {
        total += row[i] > NOT_OFFERED / 2 ? row[i] : 0;
        offered += row[i] > NOT_OFFERED / 2 ? 1.0F : 0;
    }
    float share = (float)amount / offered;
    for (size_t i = 0; i < columns; i++)
        gradient[i] -= row[i] > NOT_OFFERED / 2 ? share : 0;
    return total / offered;
}

// The gradient, softmax(row) - aim, is known at once, so nothing is recorded.
void cross_entropy(Tape *tape, Matrix *logits, const size_t *targets, double smoothing,
                   double scale) {
    float *gradient = gradient_of(tape, logits);
    for (size_t r = 0; r < logits->rows; r++, gradient += logits->columns) {
        float *row = matrix_row(logits, r);
        double aimed = (1 - smoothing) * row[targets[r]];
        if (smoothing > 0)
            aimed += smoothing * smooth(row, gradient, logits->columns, smoothing * scale);
        tape->loss += scale * (kernels()->softmax_forward(row, row, logits->columns) - aimed);
        row[targets[r]] -= (float)(1 - smoothing);
        kernels()->add_scaled(gradient, row, logits->columns, (float)scale);
    }
}
