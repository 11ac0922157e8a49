#include "eval/projection.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "math/kernels.h"

enum { MOST_ROUNDS = 300 };

static void centre(float *vectors, size_t rows, size_t size) {
    float *mean = allocate(size, sizeof *mean);
    for (size_t r = 0; r < rows; r++)
        kernels()->add_scaled(mean, vectors + r * size, size, 1 / (float)rows);
    for (size_t r = 0; r < rows; r++)
        kernels()->add_scaled(vectors + r * size, mean, size, -1);
    free(mean);
}

// By power iteration. Zero if the vectors are.
static void find_axis(float *axis, const float *vectors, size_t rows, size_t size) {
    Random random = random_for(0, "axis");
    for (size_t i = 0; i < size; i++)
        axis[i] = (float)random_unit(&random) - 0.5F;
    float *next = allocate(size, sizeof *next);
    double moved = 1;
    for (size_t round = 0; round < MOST_ROUNDS && moved > 1e-10; round++) {
        memset(next, 0, size * sizeof *next);
        for (const float *row = vectors; row < vectors + rows * size; row += size)
            kernels()->add_scaled(next, row, size, kernels()->dot(row, axis, size));
        double squares = 0;
        for (size_t i = 0; i < size; i++)
            squares += (double)next[i] * next[i];
        moved = 0;
        for (size_t i = 0; i < size; i++) {
            float element = squares > 0 ? (float)(next[i] / sqrt(squares)) : 0;
            moved += pow(element - axis[i], 2);
            axis[i] = element;
        }
    }
    free(next);
}

void project(float *points, float *vectors, size_t rows, size_t size) {
    float *axis = allocate(size, sizeof *axis);
    centre(vectors, rows, size);
    for (size_t which = 0; which < 2; which++) {
        find_axis(axis, vectors, rows, size);
        for (size_t r = 0; r < rows; r++) {
            points[2 * r + which] = kernels()->dot(vectors + r * size, axis, size);
            kernels()->add_scaled(vectors + r * size, axis, size, -points[2 * r + which]);
        }
    }
    free(axis);
}
