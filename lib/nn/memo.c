#include "nn/memo.h"

#include <string.h>
#include <xxhash.h>

enum { PLACES = 2048 };

// An input has one place, by its hash, and takes it from any other.
typedef struct {
    const Weight *matrix;
    float **entries; // for each place, NULL or an input and then its output
} Memo;

struct Memos {
    LIST(Memo) layers;
    Arena arena;
};

Memos *memos_new(void) {
    return allocate(1, sizeof(Memos));
}

void memos_free(Memos *memos) {
    free(memos->layers.items);
    arena_free(&memos->arena);
    free(memos);
}

static float **entries_for(Memos *memos, const Weight *matrix) {
    for (size_t i = 0; i < memos->layers.count; i++)
        if (memos->layers.items[i].matrix == matrix)
            return memos->layers.items[i].entries;
    float **entries = arena_zeroed(&memos->arena, PLACES, sizeof *entries);
    PUSH(&memos->layers, (Memo){matrix, entries});
    return entries;
}

Matrix *remembered_linear(Tape *tape, Linear layer, Matrix *x) {
    if (!tape->memos)
        return linear(tape, layer, x);
    float **entries = entries_for(tape->memos, layer.matrix);
    Matrix *y = matrix_new(tape, x->rows, layer.matrix->columns);
    size_t in_bytes = x->columns * sizeof(float), out_bytes = y->columns * sizeof(float);
    size_t *missed = tape_sizes(tape, x->rows), *places = tape_sizes(tape, x->rows), misses = 0;
    for (size_t r = 0; r < x->rows; r++) {
        const float *entry = entries[places[r] = XXH3_64bits(matrix_row(x, r), in_bytes) % PLACES];
        if (entry && memcmp((const void *)entry, (const void *)matrix_row(x, r), in_bytes) == 0)
            memcpy(matrix_row(y, r), entry + x->columns, out_bytes);
        else
            missed[misses++] = r;
    }
    const Matrix *found = linear(tape, layer, gather(tape, x, missed, misses));
    for (size_t i = 0; i < misses; i++) {
        float **entry = &entries[places[missed[i]]];
        if (!*entry)
            *entry = arena_allocate(&tape->memos->arena, 1, in_bytes + out_bytes);
        memcpy(*entry, matrix_row(x, missed[i]), in_bytes);
        memcpy(*entry + x->columns, matrix_row(found, i), out_bytes);
        memcpy(matrix_row(y, missed[i]), matrix_row(found, i), out_bytes);
    }
    return y;
}
