#include "nn/tape.h"

#include <string.h>

void tape_record(Tape *tape, Backward *backward, const void *saved, size_t size) {
    if (!tape_is_training(tape))
        return;
    void *copy = arena_duplicate(&tape->arena, saved, 1, size);
    PUSH(&tape->entries, (TapeEntry){backward, copy});
}

void tape_backward(Tape *tape) {
    while (tape->entries.count) {
        TapeEntry entry = tape->entries.items[--tape->entries.count];
        entry.backward(tape, entry.saved);
    }
}

void tape_reset(Tape *tape) {
    tape->entries.count = 0;
    arena_reset(&tape->arena);
}

void tape_free(Tape *tape) {
    free(tape->entries.items);
    arena_free(&tape->arena);
    arena_free(&tape->scratch);
}

float *tape_floats(Tape *tape, size_t count) {
    return arena_allocate(&tape->arena, count, sizeof(float));
}

size_t *tape_sizes(Tape *tape, size_t count) {
    return arena_allocate(&tape->arena, count, sizeof(size_t));
}

Matrix *matrix_new(Tape *tape, size_t rows, size_t columns) {
    Matrix *matrix = arena_allocate(&tape->arena, 1, sizeof *matrix);
    *matrix =
        (Matrix){.rows = rows, .columns = columns, .values = tape_floats(tape, rows * columns)};
    return matrix;
}

Matrix *matrix_zeroed(Tape *tape, size_t rows, size_t columns) {
    Matrix *matrix = matrix_new(tape, rows, columns);
    memset(matrix->values, 0, matrix_size(matrix) * sizeof(float));
    return matrix;
}

Sequences sequences_new(Tape *tape, size_t count) {
    Sequences sequences = {count, tape_sizes(tape, count + 1)};
    sequences.starts[0] = 0;
    return sequences;
}

Sequences single_rows(Tape *tape, size_t count) {
    Sequences sequences = sequences_new(tape, count);
    for (size_t i = 1; i <= count; i++)
        sequences.starts[i] = i;
    return sequences;
}

float *gradient_of(Tape *tape, Matrix *matrix) {
    if (!matrix->gradient)
        matrix->gradient = arena_zeroed(&tape->arena, matrix_size(matrix), sizeof(float));
    return matrix->gradient;
}

void give_gradient(Matrix *matrix, float *spent) {
    if (matrix->gradient)
        kernels()->add_scaled(matrix->gradient, spent, matrix_size(matrix), 1);
    else
        matrix->gradient = spent;
}
