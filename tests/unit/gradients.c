#include "gradient_check.h"

#include "nn/attention.h"
#include "parser/model.h"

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
    cross_entropy(tape, gather(tape, y, rows, y->rows), targets, 0.7); // it uses up its input
}

static void check(Loss *loss, void *context) {
    x = input("x", ROWS);
    weights_allocate(&weights);
    check_gradients(&weights, loss, context);
    weights_free(&weights);
}

#define LAYER_TEST(name, setup, ...)                                                               \
    static void name##_loss(Tape *tape, void *context __attribute__((unused))) {                   \
        Matrix *in = weight_matrix(tape, x);                                                       \
        add_loss(tape, __VA_ARGS__);                                                               \
    }                                                                                              \
    TEST(name) {                                                                                   \
        setup;                                                                                     \
        check(name##_loss, NULL);                                                                  \
    }

LAYER_TEST(cross_entropy_alone, (void)0, in)
LAYER_TEST(linear_layer, dense = linear_new(&weights, "dense", WIDTH, 7), linear(tape, dense, in))
LAYER_TEST(tanh_activation, (void)0, tanh_layer(tape, in))
LAYER_TEST(dropout_layer, (void)0, dropout(tape, in, 0.4))
LAYER_TEST(concatenation, other = input("other", ROWS),
           concatenate(tape, in, weight_matrix(tape, other)))
LAYER_TEST(attention_layer, other = input("memory", ROWS),
           attention(tape, in, three, weight_matrix(tape, other), three_others))

static const size_t repeated_rows[] = {7, 0, 7, 3};
LAYER_TEST(gather_with_repeats, (void)0, gather(tape, in, repeated_rows, LENGTH(repeated_rows)))

static void lstm_loss(Tape *tape, void *direction) {
    LstmState first = {0};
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
        hidden = way & 2 ? input("hidden", 3) : NULL;
        cell = way & 2 ? input("cell", 3) : NULL;
        check(lstm_loss, &(Direction){way & 1});
    }
}

static void whole_model_loss(Tape *tape, void *model) {
    const Example examples[] = {{{(size_t[]){3, 4, 2}, 3}, {(size_t[]){3, 5}, 2}},
                                {{(size_t[]){5}, 1}, {(size_t[]){4, 4, 5, 3}, 4}}};
    model_loss(model, tape, examples, LENGTH(examples), 0.5);
}

TEST(whole_kennardi_model) {
    Settings settings = preset_settings(KENNARDI);
    settings.embedding = 3;
    settings.hidden = 4;
    Vocabulary vocabulary = {0};
    for (Side side = WORDS; side < SIDES; side++)
        for (const char *token = "abc"; *token; token++)
            names_add(&vocabulary.sides[side], token);
    Model *model = model_new(settings, vocabulary);
    check_gradients(&model->weights, whole_model_loss, model);
    model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cross_entropy_alone),
        cmocka_unit_test(linear_layer),
        cmocka_unit_test(tanh_activation),
        cmocka_unit_test(dropout_layer),
        cmocka_unit_test(concatenation),
        cmocka_unit_test(attention_layer),
        cmocka_unit_test(gather_with_repeats),
        cmocka_unit_test(lstm_both_ways_with_and_without_a_first_state),
        cmocka_unit_test(whole_kennardi_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
