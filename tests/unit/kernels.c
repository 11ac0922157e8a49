// Every instruction set that this processor has, against plain loops in double precision.
#include "unit.h"

#include "math/product.h"

static const size_t sizes[] = {1, 3, 4, 7, 8, 13, 16, 17, 33, 50, 150};
static const Kernels *set;
static Random generator;
static Arena arena;

static float *random_floats(size_t count, double range) {
    float *values = arena_allocate(&arena, count, sizeof *values);
    fill_randomly(values, count, &generator, range);
    return values;
}

static float *copy_of(const float *values, size_t count) {
    return memcpy(arena_allocate(&arena, count, sizeof *values), values, count * sizeof *values);
}

static double logistic(double x) {
    return 1 / (1 + exp(-x));
}

static void packed_product(float *c, View a, View b, bool add, Arena *scratch) {
    float *panels =
        arena_allocate(scratch, b.rows * round_up(b.columns, set->panel_width), sizeof *c);
    set->pack(panels, b);
    set->multiply(c, a, panels, b.columns, add);
}

static View random_view(size_t rows, size_t columns, bool is_transposed) {
    float *values = random_floats(rows * columns, 1);
    return is_transposed ? transposed(view_of(values, columns, rows))
                         : view_of(values, rows, columns);
}

static void check_product(Product *product, View a, View b, bool add) {
    float *before = random_floats(a.rows * b.columns, 1), *c = copy_of(before, a.rows * b.columns);
    product(c, a, b, add, &arena);
    for (size_t i = 0; i < a.rows * b.columns; i++) {
        double sum = add ? before[i] : 0;
        for (size_t k = 0; k < a.columns; k++)
            sum += (double)a.data[i / b.columns * a.row_step + k * a.column_step] *
                   b.data[k * b.row_step + i % b.columns * b.column_step];
        assert_near(c[i], sum, 1e-5);
    }
}

static void check_products(Product *product) {
    for (size_t rows = 1; rows <= 26; rows++)
        for (size_t i = 0; i < LENGTH(sizes); i++)
            for (unsigned way = 0; way < 8; way++) {
                size_t depth = sizes[random_below(&generator, LENGTH(sizes))];
                arena_reset(&arena);
                check_product(product, random_view(rows, depth, way & 1),
                              random_view(depth, sizes[i], way & 2), way & 4);
            }
}

TEST(products_agree) {
    check_products(packed_product);
}

static void row_product(float *c, View a, View b, bool add, Arena *) {
    set->row_products(c, a, transposed(b), add);
}

TEST(products_of_rows_agree) {
    for (size_t rows = 1; rows <= 9; rows++)
        for (size_t i = 0; i < LENGTH(sizes); i++)
            check_product(row_product, random_view(3, sizes[i], false),
                          random_view(sizes[i], rows, true), i % 2);
}

TEST(blas_products_agree) {
    if (start_blas() != kernel_product)
        check_products(start_blas());
    else
        skip();
}

static View thinned_view(size_t rows, size_t columns, bool is_transposed) {
    View view = random_view(rows, columns, is_transposed);
    for (size_t i = 0; i < rows * columns; i++)
        ((float *)view.data)[i] *= (float)random_below(&generator, 2);
    return view;
}

static void sparse_product(float *c, View a, View b, bool, Arena *) {
    Arena own = {};
    set->sparse_multiply(c, a, b, &own);
    arena_free(&own);
}

static void check_sparse_backward(View x, View w, View dy) {
    Arena scratch = {};
    size_t inputs = x.rows * x.columns, weights = w.rows * w.columns;
    float *dx = random_floats(inputs, 1), *dw = random_floats(weights, 1);
    float *dense_dx = copy_of(dx, inputs), *dense_dw = copy_of(dw, weights),
          *old_dx = copy_of(dx, inputs);
    set->sparse_backward(dx, dw, x, w, dy, &scratch);
    packed_product(dense_dx, dy, transposed(w), true, &scratch);
    packed_product(dense_dw, transposed(x), dy, true, &scratch);
    for (size_t i = 0; i < inputs; i++)
        assert_near(dx[i], x.data[i] == 0 ? old_dx[i] : dense_dx[i], 1e-4);
    for (size_t i = 0; i < weights; i++)
        assert_near(dw[i], dense_dw[i], 1e-4);
    arena_free(&scratch);
}

TEST(products_that_skip_zeros_agree) {
    for (size_t width = 1; width < 300; width += 3) {
        size_t many = width % 5 ? 7 : 320; // more than a strip holds
        arena_reset(&arena);
        check_product(sparse_product, thinned_view(3, many, width % 2),
                      random_view(many, width, false), true);
        check_sparse_backward(thinned_view(many, 5, false), random_view(5, width, false),
                              random_view(many, width, false));
    }
}

TEST(a_row_of_a_product_does_not_depend_on_the_others) {
    enum { ROWS = 24, DEPTH = 37, COLUMNS = 141 };
    View a = random_view(ROWS, DEPTH, false), b = random_view(DEPTH, COLUMNS, false);
    float *all = random_floats((size_t)ROWS * COLUMNS, 1),
          *some = copy_of(all, (size_t)ROWS * COLUMNS);
    packed_product(all, a, b, false, &arena);
    for (size_t count = 1; count <= 3; count++) {
        for (size_t row = 0; row < ROWS; row += count) {
            packed_product(some, view_of(a.data + row * DEPTH, count, DEPTH), b, false, &arena);
            assert_memory_equal(some, all + row * COLUMNS, count * COLUMNS * sizeof *some);
        }
    }
}

static void check_lstm_cell(size_t n) {
    float *input = random_floats(4 * n, 6), *recurrent = random_floats(4 * n, 1);
    float *old = random_floats(n, 2), *cell = copy_of(old, n), *hidden = random_floats(n, 1);
    float *dh = random_floats(n, 1), *dy = random_floats(n, 1), *dc = random_floats(n, 1);
    float *d_old = copy_of(dc, n);
    LstmCell at = {n, copy_of(input, 4 * n), random_floats(n, 1), random_floats(n, 1)};
    set->lstm_forward(&at, at.gates, recurrent, cell, hidden);
    set->lstm_backward(&at, dh, dy, d_old);
    for (size_t j = 0; j < n; j++) {
        double z[4];
        for (size_t gate = 0; gate < 4; gate++)
            z[gate] = (double)input[gate * n + j] + recurrent[gate * n + j];
        double i = logistic(z[0]), f = logistic(z[1]), g = tanh(z[2]), o = logistic(z[3]);
        double c = f * old[j] + i * g, t = tanh(c), up = (double)dh[j] + dy[j];
        double d_cell = dc[j] + up * o * (1 - t * t);
        assert_near(cell[j], c, 1e-5);
        assert_near(hidden[j], o * t, 1e-5);
        assert_near(d_old[j], d_cell * f, 1e-5);
        assert_near(at.gates[j], d_cell * g * i * (1 - i), 1e-5);
        assert_near(at.gates[n + j], d_cell * old[j] * f * (1 - f), 1e-5);
        assert_near(at.gates[2 * n + j], d_cell * i * (1 - g * g), 1e-5);
        assert_near(at.gates[3 * n + j], up * t * o * (1 - o), 1e-5);
    }
}

static void check_tanh(size_t n) {
    float *x = random_floats(n, n % 2 ? 3 : 200), *y = random_floats(n, 1),
          *dy = random_floats(n, 1);
    float *dx = copy_of(dy, n);
    set->tanh_forward(y, x, n);
    set->tanh_backward(dx, y, n);
    for (size_t i = 0; i < n; i++) {
        assert_near(y[i], tanh((double)x[i]), 1e-6);
        assert_near(dx[i], dy[i] * (1 - pow(tanh((double)x[i]), 2)), 1e-5);
    }
}

static void check_softmax(size_t n) {
    float *x = random_floats(n, n % 2 ? 3 : 300), *y = random_floats(n, 1);
    float *dy = random_floats(n, 1), *dx = copy_of(dy, n);
    double sum = 0, mean = 0, log_sum = set->softmax_forward(y, x, n);
    set->softmax_backward(dx, y, n);
    for (size_t i = 0; i < n; i++) {
        sum += exp((double)x[i]);
        mean += (double)y[i] * dy[i];
    }
    assert_near(log_sum, log(sum), 1e-6);
    for (size_t i = 0; i < n; i++) {
        assert_near(y[i], exp((double)x[i]) / sum, 1e-5);
        assert_near(dx[i], y[i] * (dy[i] - mean), 1e-5);
    }
}

static void check_add_scaled(size_t n) {
    float *x = random_floats(n, 1), *before = random_floats(n + 1, 1), *y = copy_of(before, n + 1);
    set->add_scaled(y, x, n, 0.3F);
    for (size_t i = 0; i <= n; i++)
        assert_near(y[i], before[i] + (i < n ? 0.3 * x[i] : 0), 1e-6);
}

static void check_spread(size_t n) {
    float *x = random_floats(n, 1), *before = random_floats(n + 1, 1), *y = copy_of(before, n + 1);
    x[0] = 1;
    double mean = set->spread_above(y, x, n, -0.5F, 3), above = 0, total = 0;
    for (size_t i = 0; i < n; i++) {
        above += x[i] > -0.5;
        total += x[i] > -0.5 ? x[i] : 0;
    }
    assert_near(mean, total / above, 1e-5);
    for (size_t i = 0; i <= n; i++)
        assert_near(y[i], before[i] + (i < n && x[i] > -0.5 ? 3 / above : 0), 1e-6);
}

static void check_scans(size_t n) {
    float *x = random_floats(n, 1e30);
    assert_true(set->are_finite(x, n));
    assert_int_equal(set->next_above(x, 0, n, 2e30F), n);
    for (size_t i = n; i-- > 0;) {
        x[i] = INFINITY;
        assert_false(set->are_finite(x, n));
        assert_true(set->are_finite(x, i));
        assert_int_equal(set->next_above(x, i / 2, n, 2e30F), i);
        x[i] = NAN;
        assert_false(set->are_finite(x + i, 1));
    }
}

static void check_rmsprop(size_t n) {
    float *old = random_floats(n, 1), *slopes = random_floats(n, 10), *roots = random_floats(n, 1);
    float *weights = copy_of(old, n), *gradient = copy_of(slopes, n), *squares = copy_of(roots, n);
    for (size_t i = 0; i < n; i++)
        squares[i] *= squares[i];
    set->rmsprop(weights, gradient, squares, n,
                 (UpdateRule){.rate = 0.01F, .clip = 5, .smoothing = 0.95F, .epsilon = 0.5F});
    for (size_t i = 0; i < n; i++) {
        double slope = fmax(-5, fmin(5, slopes[i]));
        double square = 0.95 * roots[i] * roots[i] + 0.05 * slope * slope;
        assert_near(squares[i], square, 1e-6);
        assert_near(weights[i], old[i] - 0.01 * slope / (sqrt(square) + 0.5), 1e-6);
        assert_true(gradient[i] == 0);
    }
}

static void check_adam(size_t n) {
    float *old = random_floats(n, 1), *slopes = random_floats(n, 10),
          *old_means = random_floats(n, 1);
    float *weights = copy_of(old, n), *gradient = copy_of(slopes, n),
          *means = copy_of(old_means, n);
    float *squares = arena_zeroed(&arena, n, sizeof *squares);
    set->adam(weights, gradient, squares, means, n,
              (UpdateRule){.rate = 0.01F,
                           .clip = 5,
                           .smoothing = 0.75F,
                           .epsilon = 0.5F,
                           .momentum = 0.9F,
                           .shrink = 0.98F});
    for (size_t i = 0; i < n; i++) {
        double slope = fmax(-5, fmin(5, slopes[i])), mean = 0.9 * old_means[i] + 0.1 * slope;
        assert_near(means[i], mean, 1e-6);
        assert_near(weights[i], 0.98 * old[i] - 0.01 * mean / (fabs(slope) / 2 + 0.5), 1e-6);
        assert_true(gradient[i] == 0);
    }
}

TEST(elementwise_kernels_agree) {
    static void (*const checks[])(size_t) = {check_lstm_cell,  check_tanh,   check_softmax,
                                             check_add_scaled, check_spread, check_rmsprop,
                                             check_adam,       check_scans};
    for (size_t check = 0; check < LENGTH(checks); check++)
        for (size_t i = 0; i < LENGTH(sizes); i++)
            checks[check](sizes[i]);
}

TEST(dropout_drops_its_share_the_same_way_in_every_set) {
    enum { COUNT = 20001 };
    float *x = random_floats(COUNT, 1), *y = arena_zeroed(&arena, COUNT, sizeof *y),
          *first = copy_of(y, COUNT);
    set->dropout(y, x, COUNT, 0.3F, 7);
    supported_kernels(0)->dropout(first, x, COUNT, 0.3F, 7);
    double dropped = 0;
    for (size_t i = 0; i < COUNT; i++) {
        dropped += y[i] == 0;
        assert_near(y[i], first[i] == 0 ? 0 : x[i] / 0.7, 1e-6);
    }
    assert_near(dropped / (double)COUNT, 0.3, 0.01);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_agree),
        cmocka_unit_test(products_of_rows_agree),
        cmocka_unit_test(blas_products_agree),
        cmocka_unit_test(products_that_skip_zeros_agree),
        cmocka_unit_test(a_row_of_a_product_does_not_depend_on_the_others),
        cmocka_unit_test(elementwise_kernels_agree),
        cmocka_unit_test(dropout_drops_its_share_the_same_way_in_every_set),
    };
    int failures = 0;
    for (size_t i = 0; (set = supported_kernels(i)); i++)
        failures += cmocka_run_group_tests_name(set->name, tests, nullptr, nullptr);
    return failures;
}
