#include "nn/memo.h"

#include <string.h>
#include <xxhash.h>

enum { PLACES = 2048, HASHED_FLOATS = 16 };

// An input has one place, by its hash, and takes it from any other that is not in use.
typedef struct {
    float *floats; // Null, or an input and then its output
    size_t last_call;
} Entry;

typedef struct {
    const Weight *matrix;
    Entry *entries;
} Memo;

struct Memos {
    LIST(Memo) layers;
    size_t calls;
    Arena arena;
};

Memos *memos_new() {
    return allocate(1, sizeof(Memos));
}

void memos_free(Memos *memos) {
    free(memos->layers.items);
    arena_free(&memos->arena);
    free(memos);
}

static Entry *entries_for(Memos *memos, const Weight *matrix) {
    for (size_t i = 0; i < memos->layers.count; i++)
        if (memos->layers.items[i].matrix == matrix)
            return memos->layers.items[i].entries;
    Entry *entries = arena_zeroed(&memos->arena, PLACES, sizeof *entries);
    PUSH(&memos->layers, (Memo){matrix, entries});
    return entries;
}

static Entry *place_of(Entry *entries, const Matrix *x, size_t row) {
    size_t bytes = min_size(x->columns, HASHED_FLOATS) * sizeof(float);
    return &entries[XXH3_64bits(matrix_row(x, row), bytes) % PLACES];
}

const float **remembered_linear(Tape *tape, Linear layer, Matrix *x) {
    Memos *memos = tape->memos;
    Entry *entries = entries_for(memos, layer.matrix);
    const float **rows = arena_allocate(&tape->arena, x->rows, sizeof *rows);
    size_t in_bytes = x->columns * sizeof(float), out_bytes = layer.matrix->columns * sizeof(float);
    size_t *missed = tape_sizes(tape, x->rows), misses = 0;
    memos->calls++;
    for (size_t r = 0; r < x->rows; r++) {
        Entry *entry = place_of(entries, x, r);
        if (entry->floats &&
            memcmp((const void *)entry->floats, (const void *)matrix_row(x, r), in_bytes) == 0) {
            rows[r] = entry->floats + x->columns;
            entry->last_call = memos->calls;
        } else {
            missed[misses++] = r;
        }
    }
    if (!misses)
        return rows;
    const Matrix *found = linear(tape, layer, gather(tape, x, missed, misses));
    for (size_t i = 0; i < misses; i++) {
        rows[missed[i]] = matrix_row(found, i);
        Entry *entry = place_of(entries, x, missed[i]);
        if (entry->last_call == memos->calls)
            continue;
        if (!entry->floats)
            entry->floats = arena_allocate(&memos->arena, 1, in_bytes + out_bytes);
        memcpy(entry->floats, matrix_row(x, missed[i]), in_bytes);
        memcpy(entry->floats + x->columns, matrix_row(found, i), out_bytes);
        entry->last_call = memos->calls;
    }
    return rows;
}
