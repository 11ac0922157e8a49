// Compiled once for each instruction set, with KERNEL_SET as its name.
#include "math/kernels.h"
#include "math/vector.h"
#include "math/vector_product.h"
#include "math/vector_sparse.h"

static void lstm_forward(const LstmCell *at, const float *input, const float *recurrent,
                         float *cell, float *hidden) {
    size_t size = at->size;
    float *gates = at->gates, *previous_cell = at->previous_cell,
          *squashed_cell = at->squashed_cell;
    // Short loops with independent turns overlap better than one long one.
    EACH_VECTOR(2 * size,
                { store(gates + i, sigmoid(load(input + i, n) + load(recurrent + i, n)), n); });
    EACH_VECTOR(size, {
        size_t g = 2 * size + i, o = 3 * size + i;
        Vector candidate = hyperbolic_tangent(load(input + g, n) + load(recurrent + g, n));
        Vector previous = load(cell + i, n);
        store(gates + g, candidate, n);
        store(gates + o, sigmoid(load(input + o, n) + load(recurrent + o, n)), n);
        store(previous_cell + i, previous, n);
        store(cell + i, load(gates + size + i, n) * previous + load(gates + i, n) * candidate, n);
    });
    EACH_VECTOR(size, {
        Vector squashed = hyperbolic_tangent(load(cell + i, n));
        store(squashed_cell + i, squashed, n);
        store(hidden + i, load(gates + 3 * size + i, n) * squashed, n);
    });
}

static void lstm_backward(const LstmCell *at, const float *d_hidden, const float *d_output,
                          float *d_cell) {
    size_t size = at->size;
    EACH_VECTOR(size, {
        float *gates = at->gates + i;
        Vector input = load(gates, n), forget = load(gates + size, n);
        Vector candidate = load(gates + 2 * size, n), output = load(gates + 3 * size, n);
        Vector squashed = load(at->squashed_cell + i, n);
        Vector dh = load(d_hidden + i, n) + load(d_output + i, n);
        Vector dc = load(d_cell + i, n) + dh * output * (1.0F - squashed * squashed);
        store(gates, dc * candidate * input * (1.0F - input), n);
        store(gates + size, dc * load(at->previous_cell + i, n) * forget * (1.0F - forget), n);
        store(gates + 2 * size, dc * input * (1.0F - candidate * candidate), n);
        store(gates + 3 * size, dh * squashed * output * (1.0F - output), n);
        store(d_cell + i, dc * forget, n);
    });
}

static void tanh_forward(float *y, const float *x, size_t count) {
    EACH_VECTOR(count, { store(y + i, hyperbolic_tangent(load(x + i, n)), n); });
}

static void tanh_backward(float *dy_to_dx, const float *y, size_t count) {
    EACH_VECTOR(count, {
        Vector value = load(y + i, n);
        store(dy_to_dx + i, load(dy_to_dx + i, n) * (1.0F - value * value), n);
    });
}

static float softmax_forward(float *y, const float *x, size_t count) {
    Vector highs = splat(-INFINITY), sums = splat(0);
    EACH_VECTOR(count, { highs = larger(highs, choose(first_lanes(n), load(x + i, n), highs)); });
    float highest = highs[0];
    for (size_t lane = 1; lane < LANES; lane++)
        highest = highs[lane] > highest ? highs[lane] : highest;
    EACH_VECTOR(count, {
        Vector power = exponential(load(x + i, n) - highest, 1);
        store(y + i, power, n);
        sums += choose(first_lanes(n), power, splat(0));
    });
    float sum = sum_lanes(sums), share = 1 / sum;
    EACH_VECTOR(count, { store(y + i, load(y + i, n) * share, n); });
    return highest + logf(sum);
}

static float dot(const float *x, const float *y, size_t count) {
    Vector products = splat(0);
    EACH_VECTOR(count, { products += load(x + i, n) * load(y + i, n); });
    return sum_lanes(products);
}

static bool are_finite(const float *x, size_t count) {
    Vector zeros = splat(0);
    EACH_VECTOR(count, { zeros += 0.0F * load(x + i, n); });
    return sum_lanes(zeros) == 0;
}

static size_t next_above(const float *x, size_t first, size_t count, float floor) {
    while (first + LANES <= count && !any_lane(load(x + first, LANES) > floor))
        first += LANES;
    while (first < count && !(x[first] > floor))
        first++;
    return first;
}

static void softmax_backward(float *dy_to_dx, const float *y, size_t count) {
    float mean = dot(dy_to_dx, y, count);
    EACH_VECTOR(count,
                { store(dy_to_dx + i, load(y + i, n) * (load(dy_to_dx + i, n) - mean), n); });
}

static float spread_above(float *y, const float *x, size_t count, float floor, float amount) {
    Vector totals = splat(0), counts = splat(0);
    EACH_VECTOR(count, {
        Mask is_above = (load(x + i, n) > floor) & first_lanes(n);
        totals += choose(is_above, load(x + i, n), splat(0));
        counts += choose(is_above, splat(1), splat(0));
    });
    float above = sum_lanes(counts);
    Vector share = splat(amount / above);
    EACH_VECTOR(count, {
        store(y + i, load(y + i, n) + choose(load(x + i, n) > floor, share, splat(0)), n);
    });
    return sum_lanes(totals) / above;
}

// A hash of the position, so every instruction set draws the same mask.
INLINE Bits random_bits(size_t position, uint32_t key) {
    Bits bits = ((Bits)lane_numbers() + (uint32_t)position) * 0x9e3779b1U + key;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

static void dropout(float *y, const float *x, size_t count, float rate, uint32_t key) {
    uint32_t threshold = (uint32_t)((double)rate * UINT32_MAX);
    float scale = 1 / (1 - rate);
    EACH_VECTOR(count, {
        Vector factor = choose(random_bits(i, key) >= threshold, splat(scale), splat(0));
        store(y + i, factor * load(x + i, n), n);
    });
}

static void add_scaled(float *y, const float *x, size_t count, float scale) {
    EACH_VECTOR(count, { store(y + i, load(y + i, n) + scale * load(x + i, n), n); });
}

static void rmsprop(float *weights, float *gradient, float *squares, size_t count,
                    UpdateRule rule) {
    EACH_VECTOR(count, {
        Vector slope = clamp(load(gradient + i, n), rule.clip);
        Vector square =
            rule.smoothing * load(squares + i, n) + (1 - rule.smoothing) * slope * slope;
        Vector step = rule.rate * slope / (square_root(square) + rule.epsilon);
        store(weights + i, load(weights + i, n) - step, n);
        store(squares + i, square, n);
        store(gradient + i, splat(0), n);
    });
}

static void adam(float *weights, float *gradient, float *squares, float *means, size_t count,
                 UpdateRule rule) {
    EACH_VECTOR(count, {
        Vector slope = clamp(load(gradient + i, n), rule.clip);
        Vector mean = rule.momentum * load(means + i, n) + (1 - rule.momentum) * slope;
        Vector square =
            rule.smoothing * load(squares + i, n) + (1 - rule.smoothing) * slope * slope;
        Vector step = rule.rate * mean / (square_root(square) + rule.epsilon);
        store(weights + i, rule.shrink * load(weights + i, n) - step, n);
        store(means + i, mean, n);
        store(squares + i, square, n);
        store(gradient + i, splat(0), n);
    });
}

#define JOIN(prefix, set) prefix##set
#define TABLE(set) JOIN(kernels_, set)
#define QUOTE(set) #set
#define NAME(set) QUOTE(set)

const Kernels TABLE(KERNEL_SET) = {
    .name = NAME(KERNEL_SET),
    .panel_width = PANEL_WIDTH,
    .pack = pack,
    .multiply = multiply,
    .row_products = row_products,
    .sparse_multiply = sparse_multiply,
    .sparse_backward = sparse_backward,
    .lstm_forward = lstm_forward,
    .lstm_backward = lstm_backward,
    .tanh_forward = tanh_forward,
    .tanh_backward = tanh_backward,
    .softmax_forward = softmax_forward,
    .softmax_backward = softmax_backward,
    .spread_above = spread_above,
    .dropout = dropout,
    .add_scaled = add_scaled,
    .dot = dot,
    .are_finite = are_finite,
    .next_above = next_above,
    .rmsprop = rmsprop,
    .adam = adam,
};
