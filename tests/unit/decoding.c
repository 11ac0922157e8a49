#include "unit.h"

#include "nn/lstm.h"
#include "nn/memo.h"

enum { WIDTH = 19 };

static Weights weights;
static Lstm layer;
static Tape tape;
static Random generator = {1};

static int set_up(void **) {
    layer = lstm_new(&weights, "lstm", WIDTH, WIDTH);
    weights_allocate(&weights);
    for (size_t i = 0; i < weights.list.count; i++) {
        weight_randomise(weights.list.items[i], 1, 0.5);
        weight_pack(weights.list.items[i], false);
    }
    tape.memos = memos_new();
    return 0;
}

static int tear_down(void **) {
    memos_free(tape.memos);
    tape_free(&tape);
    weights_free(&weights);
    return 0;
}

static Matrix *random_rows(size_t count) {
    Matrix *rows = matrix_new(&tape, count, WIDTH);
    fill_randomly(rows->values, matrix_size(rows), &generator, 1);
    return rows;
}

static void assert_same(const Matrix *a, const Matrix *b) {
    assert_int_equal(matrix_size(a), matrix_size(b));
    assert_memory_equal(a->values, b->values, matrix_size(a) * sizeof(float));
}

TEST(a_memo_is_exact_when_inputs_outnumber_its_places) {
    enum { INPUTS = 6000, ROWS = 3000 };
    Matrix *inputs = random_rows(INPUTS);
    for (size_t call = 0; call < 4; call++) {
        size_t *picked = tape_sizes(&tape, ROWS);
        for (size_t r = 0; r < ROWS; r++)
            picked[r] = random_below(&generator, INPUTS);
        Matrix *x = gather(&tape, inputs, picked, ROWS), *y = linear(&tape, layer.input, x);
        const float **rows = remembered_linear(&tape, layer.input, x);
        for (size_t r = 0; r < ROWS; r++)
            assert_memory_equal(rows[r], matrix_row(y, r), y->columns * sizeof(float));
    }
}

TEST(a_step_from_shared_parents_is_a_step_from_copies_of_them) {
    static const size_t parents[] = {3, 0, 3, 3, 1};
    size_t count = LENGTH(parents);
    Matrix *x = random_rows(count);
    LstmState before = {random_rows(4), random_rows(4)},
              copies = {gather(&tape, before.hidden, parents, count),
                        gather(&tape, before.cell, parents, count)};
    LstmState after = lstm_step(&tape, layer, x, before, parents),
              expected = lstm(&tape, layer, x, single_rows(&tape, count), copies, FORWARDS).last;
    assert_same(after.hidden, expected.hidden);
    assert_same(after.cell, expected.cell);
}

TEST(remembered_first_steps_are_those_from_a_state_of_zeros) {
    Sequences three = {3, (size_t[]){0, 5, 6, 10}};
    Matrix *x = random_rows(10), *zeros = matrix_zeroed(&tape, 3, WIDTH);
    Matrix *expected = lstm(&tape, layer, x, three, (LstmState){zeros, zeros}, BACKWARDS).outputs;
    for (size_t call = 0; call < 2; call++)
        assert_same(lstm(&tape, layer, x, three, (LstmState){}, BACKWARDS).outputs, expected);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_memo_is_exact_when_inputs_outnumber_its_places),
        cmocka_unit_test(a_step_from_shared_parents_is_a_step_from_copies_of_them),
        cmocka_unit_test(remembered_first_steps_are_those_from_a_state_of_zeros),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
