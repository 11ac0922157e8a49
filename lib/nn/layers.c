#include "nn/layers.h"

#include <string.h>

typedef struct {
    Matrix *x, *other, *y;
    Linear layer;
    const size_t *rows;
    const Term *terms;
    size_t count;
    float rate;
    uint32_t key;
} Saved;

static Matrix *recorded(Tape *tape, Backward *backward, Saved saved) {
    tape_record(tape, backward, &saved, sizeof saved);
    return saved.y;
}

Linear linear_new(Weights *weights, const char *part, size_t inputs, size_t outputs) {
    Linear layer;
    layer.matrix = weights_add(weights, part, "matrix", inputs, outputs, WEIGHT_DENSE);
    layer.bias = weights_add(weights, part, "bias", 1, outputs, WEIGHT_TABLE);
    return layer;
}

// Finding the zeros costs as much as multiplying a few dozen columns.
static bool pays_to_skip_zeros(const Matrix *x, const Weight *matrix) {
    return x->dropped >= 0.25F && matrix->columns >= 256;
}

static void add_linear_gradients(Tape *tape, Matrix *x, const Weight *matrix, View dy) {
    float *dw = weight_gradient(tape, matrix);
    if (!pays_to_skip_zeros(x, matrix)) {
        if (!x->is_constant)
            tape->product(gradient_of(tape, x), dy, transposed(weight_view(matrix)), true,
                          &tape->scratch);
        tape->product(dw, transposed(matrix_view(x)), dy, true, &tape->scratch);
    } else if (x->is_constant) {
        kernels()->sparse_multiply(dw, transposed(matrix_view(x)), dy, &tape->scratch);
    } else { // dropout would discard the rest of dx
        kernels()->sparse_backward(gradient_of(tape, x), dw, matrix_view(x), weight_view(matrix),
                                   dy, &tape->scratch);
    }
}

// y = x W + b, so dx = dy W', dW = x' dy, and db is the sum of the rows of dy.
static void linear_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    Linear layer = saved->layer;
    View dy = view_of(gradient_of(tape, saved->y), saved->y->rows, saved->y->columns);
    add_linear_gradients(tape, saved->x, layer.matrix, dy);
    for (size_t r = 0; layer.bias && r < dy.rows; r++)
        kernels()->add_scaled(weight_gradient(tape, layer.bias), dy.data + r * dy.columns,
                              dy.columns, 1);
}

Matrix *linear(Tape *tape, Linear layer, Matrix *x) {
    Matrix *y = matrix_new(tape, x->rows, layer.matrix->columns);
    if (!layer.bias)
        memset(y->values, 0, matrix_size(y) * sizeof(float));
    for (size_t r = 0; layer.bias && r < y->rows; r++)
        memcpy(matrix_row(y, r), layer.bias->values, y->columns * sizeof(float));
    if (!tape_is_training(tape))
        kernels()->multiply(y->values, matrix_view(x), layer.matrix->panels, y->columns, true);
    else if (pays_to_skip_zeros(x, layer.matrix))
        kernels()->sparse_multiply(y->values, matrix_view(x), weight_view(layer.matrix),
                                   &tape->scratch);
    else
        tape->product(y->values, matrix_view(x), weight_view(layer.matrix), true, &tape->scratch);
    return recorded(tape, linear_backward, (Saved){.x = x, .y = y, .layer = layer});
}

Linear linear_part(Tape *tape, Linear layer, size_t which) {
    Weight *part = arena_allocate(&tape->arena, 1, sizeof *part);
    *part = weight_part(layer.matrix, which);
    return (Linear){part, which ? nullptr : layer.bias};
}

Matrix *weight_matrix(Tape *tape, const Weight *weight) {
    Matrix *matrix = arena_allocate(&tape->arena, 1, sizeof *matrix);
    *matrix =
        (Matrix){weight->rows, weight->columns, weight->values,
                 .gradient = tape_is_training(tape) ? weight_gradient(tape, weight) : nullptr};
    return matrix;
}

static void gather_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    size_t width = saved->y->columns;
    float *dx = gradient_of(tape, saved->x), *dy = gradient_of(tape, saved->y);
    for (size_t r = 0; r < saved->y->rows; r++)
        kernels()->add_scaled(dx + saved->rows[r] * width, dy + r * width, width, 1);
}

Matrix *gather(Tape *tape, Matrix *x, const size_t *rows, size_t count) {
    Matrix *y = matrix_new(tape, count, x->columns);
    for (size_t r = 0; r < count; r++)
        memcpy(matrix_row(y, r), matrix_row(x, rows[r]), x->columns * sizeof(float));
    return recorded(tape, gather_backward, (Saved){.x = x, .y = y, .rows = rows});
}

static void dropout_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    float *dy = gradient_of(tape, saved->y);
    kernels()->dropout(dy, dy, matrix_size(saved->y), saved->rate, saved->key);
    give_gradient(saved->x, dy);
}

Matrix *dropout(Tape *tape, Matrix *x, double rate) {
    if (!tape_is_training(tape) || rate == 0)
        return x;
    Saved saved = {.x = x,
                   .y = matrix_new(tape, x->rows, x->columns),
                   .rate = (float)rate,
                   .key = (uint32_t)random_next(&tape->random)};
    kernels()->dropout(saved.y->values, x->values, matrix_size(x), saved.rate, saved.key);
    saved.y->is_constant = x->is_constant;
    saved.y->dropped = saved.rate;
    return x->is_constant ? saved.y : recorded(tape, dropout_backward, saved);
}

static void tanh_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    float *dy = gradient_of(tape, saved->y);
    kernels()->tanh_backward(dy, saved->y->values, matrix_size(saved->y));
    give_gradient(saved->x, dy);
}

Matrix *tanh_layer(Tape *tape, Matrix *x) {
    Matrix *y = matrix_new(tape, x->rows, x->columns);
    kernels()->tanh_forward(y->values, x->values, matrix_size(x));
    return recorded(tape, tanh_backward, (Saved){.x = x, .y = y});
}

static void reverse_gradient_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    kernels()->add_scaled(gradient_of(tape, saved->x), gradient_of(tape, saved->y),
                          matrix_size(saved->y), -1);
}

Matrix *reverse_gradient(Tape *tape, Matrix *x) {
    Matrix *y = arena_allocate(&tape->arena, 1, sizeof *y);
    *y = (Matrix){.rows = x->rows, .columns = x->columns, .values = x->values};
    return recorded(tape, reverse_gradient_backward, (Saved){.x = x, .y = y});
}

static void concatenate_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    size_t left = saved->x->columns, right = saved->other->columns;
    float *d_left = gradient_of(tape, saved->x), *d_right = gradient_of(tape, saved->other);
    const float *dy = gradient_of(tape, saved->y);
    for (size_t r = 0; r < saved->y->rows; r++, dy += left + right) {
        kernels()->add_scaled(d_left + r * left, dy, left, 1);
        kernels()->add_scaled(d_right + r * right, dy + left, right, 1);
    }
}

Matrix *concatenate(Tape *tape, Matrix *left, Matrix *right) {
    Matrix *y = matrix_new(tape, left->rows, left->columns + right->columns);
    for (size_t r = 0; r < y->rows; r++) {
        float *row = matrix_row(y, r);
        memcpy(row, matrix_row(left, r), left->columns * sizeof(float));
        memcpy(row + left->columns, matrix_row(right, r), right->columns * sizeof(float));
    }
    return recorded(tape, concatenate_backward, (Saved){.x = left, .other = right, .y = y});
}

static void sum_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    float *dy = gradient_of(tape, saved->y);
    kernels()->add_scaled(gradient_of(tape, saved->x), dy, matrix_size(saved->y), 1);
    give_gradient(saved->other, dy);
}

Matrix *sum(Tape *tape, Matrix *x, Matrix *other) {
    Matrix *y = matrix_new(tape, x->rows, x->columns);
    memcpy(y->values, x->values, matrix_size(x) * sizeof(float));
    kernels()->add_scaled(y->values, other->values, matrix_size(x), 1);
    return recorded(tape, sum_backward, (Saved){.x = x, .other = other, .y = y});
}

static void weighted_sums_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    size_t width = saved->y->columns;
    float *dx = gradient_of(tape, saved->x), *dy = gradient_of(tape, saved->y);
    for (const Term *term = saved->terms; term < saved->terms + saved->count; term++)
        kernels()->add_scaled(dx + term->from * width, dy + term->to * width, width, term->weight);
}

Matrix *weighted_sums(Tape *tape, Matrix *x, size_t rows, const Term *terms, size_t count) {
    Matrix *y = matrix_zeroed(tape, rows, x->columns);
    for (const Term *term = terms; term < terms + count; term++)
        kernels()->add_scaled(matrix_row(y, term->to), matrix_row(x, term->from), x->columns,
                              term->weight);
    return recorded(tape, weighted_sums_backward,
                    (Saved){.x = x, .y = y, .terms = terms, .count = count});
}

Tied tie(Tape *tape, Matrix *table) {
    Tied tied = {table, nullptr};
    if (!tape_is_training(tape)) {
        tied.panels = tape_floats(tape, packed_floats(table->columns, table->rows));
        kernels()->pack(tied.panels, transposed(matrix_view(table)));
    }
    return tied;
}

// y = x T', so dx = dy T and dT = dy' x.
static void tied_linear_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    View dy = view_of(gradient_of(tape, saved->y), saved->y->rows, saved->y->columns);
    tape->product(gradient_of(tape, saved->x), dy, matrix_view(saved->other), true, &tape->scratch);
    tape->product(gradient_of(tape, saved->other), transposed(dy), matrix_view(saved->x), true,
                  &tape->scratch);
}

Matrix *tied_linear(Tape *tape, Tied tied, Matrix *x) {
    Matrix *y = matrix_new(tape, x->rows, tied.table->rows);
    if (tape_is_training(tape))
        tape->product(y->values, matrix_view(x), transposed(matrix_view(tied.table)), false,
                      &tape->scratch);
    else
        kernels()->multiply(y->values, matrix_view(x), tied.panels, y->columns, false);
    return recorded(tape, tied_linear_backward, (Saved){.x = x, .other = tied.table, .y = y});
}
