// The products of vector_kernels.c with a matrix that dropout has thinned. They skip its zeros.
#pragma once

#include "base/memory.h"
#include "math/kernels.h"
#include "math/vector.h"
#include "math/vector_product.h"

// The dense operand is cut into strips, each so many vectors wide, and copied so many rows at a
// time that they stay in the first cache. Going back takes two registers for each vector.
enum { STRIP_FLOATS = 7168, FORWARD_VECTORS = 8, BACKWARD_VECTORS = TILE_ROWS > 6 ? 8 : 6 };

// Row r has the entries from starts[r] to starts[r + 1].
typedef struct {
    float *values;
    uint32_t *places; // of each entry's row in the strip
    size_t *starts, rows;
    size_t row_floats; // in the strip
    float *strip;
    float *panels; // where a transposed operand is laid out by rows, to be listed
    size_t first_column, width;
} Block;

// How many of the `left` columns or rows go into the next of the fewest even parts.
static size_t even_part(size_t left, size_t most, size_t unit) {
    size_t parts = (left + most - 1) / most;
    return min_size(round_up((left + parts - 1) / parts, unit), left);
}

static Block block_new(size_t rows, size_t vectors, Arena *scratch) {
    size_t row_floats = vectors * LANES;
    size_t room = rows * round_up(STRIP_FLOATS / row_floats, PANEL_WIDTH);
    arena_reset(scratch);
    return (Block){.values = arena_allocate(scratch, room, sizeof(float)),
                   .places = arena_allocate(scratch, room, sizeof(uint32_t)),
                   .starts = arena_zeroed(scratch, rows + 1, sizeof(size_t)),
                   .rows = rows,
                   .row_floats = row_floats,
                   .strip = arena_allocate(scratch, STRIP_FLOATS, sizeof(float)),
                   .panels = arena_allocate(scratch, room, sizeof(float))};
}

static void list_entries(Block block, View a, size_t first, size_t count) {
    size_t panel_step = PANEL_WIDTH, end = 0;
    a.data += first * a.column_step;
    a.columns = count;
    if (a.column_step != 1) {
        pack(block.panels, a);
        a = view_of(block.panels, a.rows, PANEL_WIDTH);
        panel_step *= a.rows;
    }
    for (size_t r = 0; r < a.rows; r++, a.data += a.row_step) {
        Bits places = (Bits)lane_numbers() * (uint32_t)block.row_floats;
        EACH_VECTOR(count, {
            Vector values = load(a.data + i / PANEL_WIDTH * panel_step + i % PANEL_WIDTH, n);
            end += store_nonzeros(block.values + end, values, block.places + end, places);
            places += (uint32_t)(LANES * block.row_floats);
        });
        block.starts[r + 1] = end;
    }
}

// Moves on to the next columns of these rows. False after the last.
static bool next_strip(Block *block, View b, size_t first, size_t count) {
    block->first_column += block->width;
    if (block->first_column == b.columns) {
        block->first_column = block->width = 0;
        return false;
    }
    block->width = even_part(b.columns - block->first_column, block->row_floats, LANES);
    for (size_t k = 0; k < count; k++) {
        const float *from = b.data + (first + k) * b.row_step + block->first_column;
        float *to = block->strip + k * block->row_floats;
        EACH_VECTOR(block->width, { store(to + i, load(from + i, n), LANES); });
    }
    return true;
}

INLINE size_t lanes_of(const Block *block, size_t v, size_t vectors) {
    return v + 1 < vectors ? LANES : block->width - v * LANES;
}

INLINE void add_sums(const Block *block, float *to, const Vector *sums, size_t vectors) {
    EACH_OF (vectors) {
        size_t lanes = lanes_of(block, v, vectors);
        store(to + v * LANES, load(to + v * LANES, lanes) + sums[v], lanes);
    }
}

// `vectors` is a constant at each call, as in multiply_tile.
INLINE void strip_forward(Block block, float *c, size_t c_step, size_t vectors) {
    size_t entry = 0;
    c += block.first_column;
    for (size_t r = 0; r < block.rows; r++, c += c_step) {
        Vector sums[FORWARD_VECTORS];
        EACH_OF (vectors) {
            sums[v] = splat(0);
            __builtin_prefetch(c + v * LANES);
        }

#pragma GCC unroll 2
        for (size_t end = block.starts[r + 1]; entry < end; entry++) {
            const float *row = block.strip + block.places[entry];
            EACH_OF (vectors)
                sums[v] += block.values[entry] * load(row + v * LANES, LANES);
        }
        add_sums(&block, c, sums, vectors);
    }
}

// One load of dy serves both gradients. Each entry's dot product waits in `dots`, not yet summed.
INLINE void strip_backward(Block block, View w, float *dw, Vector *dots, size_t vectors) {
    size_t entry = 0;
    for (size_t k = 0, at = block.first_column; k < block.rows; k++, at += w.row_step) {
        Vector sums[BACKWARD_VECTORS], weights[BACKWARD_VECTORS];
        EACH_OF (vectors) {
            sums[v] = splat(0);
            weights[v] = load(w.data + at + v * LANES, lanes_of(&block, v, vectors));
            __builtin_prefetch(dw + at + v * LANES);
            __builtin_prefetch(w.data + at + w.row_step + v * LANES);
        }

#pragma GCC unroll 2
        for (size_t end = block.starts[k + 1]; entry < end; entry++) {
            Vector dot = *dots;
            const float *row = block.strip + block.places[entry];
            EACH_OF (vectors) {
                Vector dy = held(load(row + v * LANES, LANES));
                sums[v] += block.values[entry] * dy;
                dot += weights[v] * dy;
            }
            *dots++ = dot;
        }
        add_sums(&block, dw + at, sums, vectors);
    }
}

#define FORWARD_CASE(vectors)                                                                      \
    case vectors:                                                                                  \
        strip_forward(block, c, b.columns, vectors);                                               \
        break
#define BACKWARD_CASE(vectors)                                                                     \
    case vectors:                                                                                  \
        strip_backward(block, w, dw, dots, vectors);                                               \
        break

static void sparse_multiply(float *c, View a, View b, Arena *scratch) {
    Block block = block_new(a.rows, FORWARD_VECTORS, scratch);
    for (size_t first = 0, count; first < b.rows; first += count) {
        count = even_part(b.rows - first, STRIP_FLOATS / block.row_floats, 1);
        list_entries(block, a, first, count);
        while (next_strip(&block, b, first, count))
            switch ((block.width + LANES - 1) / LANES) {
                FORWARD_CASE(1);
                FORWARD_CASE(2);
                FORWARD_CASE(3);
                FORWARD_CASE(4);
                FORWARD_CASE(5);
                FORWARD_CASE(6);
                FORWARD_CASE(7);
                FORWARD_CASE(8);
            }
    }
}

static void sparse_backward(float *dx, float *dw, View x, View w, View dy, Arena *scratch) {
    Block block = block_new(x.columns, BACKWARD_VECTORS, scratch);
    size_t most = STRIP_FLOATS / block.row_floats;
    Vector *dots = arena_allocate(scratch, most * x.columns, sizeof *dots);
    for (size_t first = 0, count; first < dy.rows; first += count) {
        count = even_part(dy.rows - first, most, 1);
        list_entries(block, transposed(x), first, count);
        memset(dots, 0, block.starts[x.columns] * sizeof *dots);
        while (next_strip(&block, dy, first, count))
            switch ((block.width + LANES - 1) / LANES) {
                BACKWARD_CASE(1);
                BACKWARD_CASE(2);
                BACKWARD_CASE(3);
                BACKWARD_CASE(4);
                BACKWARD_CASE(5);
                BACKWARD_CASE(6);
#if TILE_ROWS > 6
                BACKWARD_CASE(7);
                BACKWARD_CASE(8);
#endif
            }
        for (size_t k = 0, i = 0; k < x.columns; k++)
            for (; i < block.starts[k + 1]; i++)
                dx[(first + block.places[i] / (BACKWARD_VECTORS * LANES)) * x.columns + k] +=
                    sum_lanes(dots[i]);
    }
}
