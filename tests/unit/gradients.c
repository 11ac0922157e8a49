#include "gradient_check.h"

#include "nn/attention.h"
#include "nn/discriminator.h"
#include "nn/loss.h"
#include "nn/lstm.h"

enum { ROWS = 8, WIDTH = 5 };

static Weights weights;
static Weight *x, *other, *hidden, *cell;
static Linear dense;
static Lstm recurrent;
static Sequences three = {3, (size_t[]){0, 2, 7, 8}}, three_others = {3, (size_t[]){0, 4, 5, 8}};

static Weight *input(const char *name, size_t rows) {
    return weights_add(&weights, "input", name, rows, WIDTH, WEIGHT_TABLE);
}

static void add_loss(Tape *tape, Matrix *y) {
    size_t *rows = tape_sizes(tape, y->rows), *targets = tape_sizes(tape, y->rows);
    for (size_t r = 0; r < y->rows; r++) {
        rows[r] = r;
        targets[r] = 3 * r % y->columns;
    }
    cross_entropy(tape, gather(tape, y, rows, y->rows), targets, 0.1, 0.7); // it uses up its input
}

static void check(Loss *loss, void *context) {
    x = input("x", ROWS);
    weights_allocate(&weights);
    check_gradients(&weights, loss, context);
    weights_free(&weights);
}

#define LAYER_TEST(name, setup, ...)                                                               \
    static void name##_loss(Tape *tape, void *) {                                                  \
        Matrix *in = weight_matrix(tape, x);                                                       \
        add_loss(tape, __VA_ARGS__);                                                               \
    }                                                                                              \
    TEST(name) {                                                                                   \
        setup;                                                                                     \
        check(name##_loss, nullptr);                                                               \
    }

LAYER_TEST(cross_entropy_alone, (void)0, in)
LAYER_TEST(linear_layer, dense = linear_new(&weights, "dense", WIDTH, 7), linear(tape, dense, in))
LAYER_TEST(wide_layer_after_dropout, dense = linear_new(&weights, "dense", WIDTH, 260),
           linear(tape, dense, dropout(tape, in, 0.4)))
LAYER_TEST(tanh_activation, (void)0, tanh_layer(tape, in))
LAYER_TEST(dropout_layer, (void)0, dropout(tape, in, 0.4))
LAYER_TEST(concatenation, other = input("other", ROWS),
           concatenate(tape, in, weight_matrix(tape, other)))
LAYER_TEST(sum_of_two, other = input("other", ROWS), sum(tape, in, weight_matrix(tape, other)))
LAYER_TEST(tied_output, other = input("table", 6),
           tied_linear(tape, tie(tape, weight_matrix(tape, other)), in))

static const Term terms[] = {{0, 7, 0.5F}, {0, 1, -1}, {2, 7, 2}};
LAYER_TEST(weighted_rows, (void)0, weighted_sums(tape, in, 3, terms, LENGTH(terms)))

static Matrix *attended(Tape *tape, Matrix *queries, Pairs scores, Matrix *memory) {
    Matrix *sums = sum(tape, queries, queries);
    add_attended(tape, sums, pair_softmax(tape, scores), memory);
    return sums;
}

static Matrix *attention_with_hints(Tape *tape, Matrix *queries) {
    static const float hint[] = {0.5F, -1, 0, 2};
    static const float *const hints[ROWS] = {hint, hint, hint, hint + 1,
                                             hint, hint, hint, hint + 1};
    Matrix *memory = weight_matrix(tape, other);
    Pairs scores = pair_scores(tape, queries, three, memory, three_others);
    add_hints(tape, scores, hints, queries, 2);
    return attended(tape, queries, scores, memory);
}

LAYER_TEST(attention_layer, other = input("memory", ROWS), attention_with_hints(tape, in))

static Matrix *attention_with_factors(Tape *tape, Matrix *queries) {
    static const float factor[] = {3, 1, 0.5F, 2};
    static const float *const factors[] = {factor, factor + 2, factor + 1};
    Matrix *memory = weight_matrix(tape, other);
    Pairs scores = pair_scores(tape, queries, three, memory, three_others);
    return attended(tape, queries, scale_pairs(tape, scores, factors), memory);
}

LAYER_TEST(relevance_attention, other = input("memory", ROWS), attention_with_factors(tape, in))
LAYER_TEST(gradient_reversed_twice, (void)0, reverse_gradient(tape, reverse_gradient(tape, in)))

static void discriminator_loss(Tape *tape, void *layer) {
    discriminate(tape, *(Discriminator *)layer, weight_matrix(tape, x), three, (size_t[]){1, 0, 1},
                 0.7, false);
}

TEST(discriminator_layer) {
    Discriminator layer = discriminator_new(&weights, "discriminator", WIDTH);
    check(discriminator_loss, &layer);
}

static const size_t repeated_rows[] = {7, 0, 7, 3};
LAYER_TEST(gather_with_repeats, (void)0, gather(tape, in, repeated_rows, LENGTH(repeated_rows)))

static void lstm_loss(Tape *tape, void *direction) {
    LstmState first = {};
    if (hidden)
        first = (LstmState){weight_matrix(tape, hidden), weight_matrix(tape, cell)};
    LstmResult result =
        lstm(tape, recurrent, weight_matrix(tape, x), three, first, *(Direction *)direction);
    add_loss(tape, result.outputs);
    add_loss(tape, result.last.hidden);
    add_loss(tape, result.last.cell);
}

TEST(lstm_both_ways_with_and_without_a_first_state) {
    for (unsigned way = 0; way < 4; way++) {
        recurrent = lstm_new(&weights, "lstm", WIDTH, WIDTH);
        hidden = way & 2 ? input("hidden", 3) : nullptr;
        cell = way & 2 ? input("cell", 3) : nullptr;
        check(lstm_loss, &(Direction){way & 1});
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cross_entropy_alone),
        cmocka_unit_test(linear_layer),
        cmocka_unit_test(tanh_activation),
        cmocka_unit_test(dropout_layer),
        cmocka_unit_test(wide_layer_after_dropout),
        cmocka_unit_test(concatenation),
        cmocka_unit_test(sum_of_two),
        cmocka_unit_test(tied_output),
        cmocka_unit_test(weighted_rows),
        cmocka_unit_test(attention_layer),
        cmocka_unit_test(gather_with_repeats),
        cmocka_unit_test(lstm_both_ways_with_and_without_a_first_state),
        cmocka_unit_test(relevance_attention),
        cmocka_unit_test(gradient_reversed_twice),
        cmocka_unit_test(discriminator_layer),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
