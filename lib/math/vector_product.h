// The dense products of vector_kernels.c: register tiles, mostly over panels of packed columns.
#pragma once

#include "base/memory.h"
#include "math/kernels.h"
#include "math/vector.h"

#define PANEL_WIDTH (2 * (size_t)LANES)

enum { MOST_VECTORS = 8 };

// From a transposed matrix, whose columns are contiguous.
static void pack_four_columns(float *to, const float *from, size_t step, size_t rows) {
    size_t k = 0;
    for (; k + 4 <= rows; k += 4) {
        Four a = *(const Four *)(from + k), b = *(const Four *)(from + step + k),
             c = *(const Four *)(from + 2 * step + k), d = *(const Four *)(from + 3 * step + k);
        Four low_ab = {a[0], b[0], a[1], b[1]}, high_ab = {a[2], b[2], a[3], b[3]},
             low_cd = {c[0], d[0], c[1], d[1]}, high_cd = {c[2], d[2], c[3], d[3]};
        *(Four *)(to + k * PANEL_WIDTH) = (Four){low_ab[0], low_ab[1], low_cd[0], low_cd[1]};
        *(Four *)(to + (k + 1) * PANEL_WIDTH) = (Four){low_ab[2], low_ab[3], low_cd[2], low_cd[3]};
        *(Four *)(to + (k + 2) * PANEL_WIDTH) =
            (Four){high_ab[0], high_ab[1], high_cd[0], high_cd[1]};
        *(Four *)(to + (k + 3) * PANEL_WIDTH) =
            (Four){high_ab[2], high_ab[3], high_cd[2], high_cd[3]};
    }
    for (; k < rows; k++)
        for (size_t j = 0; j < 4; j++)
            to[k * PANEL_WIDTH + j] = from[j * step + k];
}

static void pack(float *panels, View b) {
    for (size_t first = 0; first < b.columns;
         first += PANEL_WIDTH, panels += b.rows * PANEL_WIDTH) {
        size_t width = min_size(PANEL_WIDTH, b.columns - first), low = min_size(width, LANES);
        const float *from = b.data + first * b.column_step;
        if (b.column_step == 1) {
            for (size_t k = 0; k < b.rows; k++, from += b.row_step) {
                store(panels + k * PANEL_WIDTH, load(from, low), LANES);
                store(panels + k * PANEL_WIDTH + LANES, load(from + low, width - low), LANES);
            }
            continue;
        }
        if (width < PANEL_WIDTH)
            memset(panels, 0, b.rows * PANEL_WIDTH * sizeof *panels);
        size_t j = 0;
        for (; b.row_step == 1 && j + 4 <= width; j += 4)
            pack_four_columns(panels + j, from + j * b.column_step, b.column_step, b.rows);
        for (; j < width; j++)
            for (size_t k = 0; k < b.rows; k++)
                panels[k * PANEL_WIDTH + j] = from[j * b.column_step + k * b.row_step];
    }
}

typedef struct {
    float *c;
    size_t c_step, width;
    View a;
    const float *panel;
    bool add;
} Tile;

// `rows` and `vectors` are constants at each call, so the sums live in registers. More than two
// vectors reach into the next panels.
INLINE void multiply_tile(const Tile *tile, size_t rows, size_t vectors) {
    size_t last_lanes = tile->width - (vectors - 1) * LANES;
    size_t row_step = tile->a.row_step, column_step = tile->a.column_step;
    size_t panel_size = tile->a.columns * PANEL_WIDTH;
    Vector sums[TILE_ROWS][MOST_VECTORS];
#pragma GCC unroll 16
    for (size_t r = 0; r < rows; r++)
#pragma GCC unroll 8
        for (size_t v = 0; v < vectors; v++)
            sums[r][v] = splat(0);

    const float *a = tile->a.data, *panel = tile->panel;

#pragma GCC unroll 4
    for (size_t k = tile->a.columns; k > 0; k--, a += column_step, panel += PANEL_WIDTH) {
#pragma GCC unroll 16
        for (size_t r = 0; r < rows; r++) {
            Vector factor = splat(a[r * row_step]);
#pragma GCC unroll 8
            for (size_t v = 0; v < vectors; v++)
                sums[r][v] += factor * load(panel + v / 2 * panel_size + v % 2 * LANES, LANES);
        }
    }

#pragma GCC unroll 16
    for (size_t r = 0; r < rows; r++) {
#pragma GCC unroll 8
        for (size_t v = 0; v < vectors; v++) {
            float *c = tile->c + r * tile->c_step + v * LANES;
            size_t lanes = v + 1 < vectors ? LANES : last_lanes;
            store(c, tile->add ? sums[r][v] + load(c, lanes) : sums[r][v], lanes);
        }
    }
}

#define TILE_OF(count)                                                                             \
    case count:                                                                                    \
        tile->width > LANES ? multiply_tile(tile, count, 2) : multiply_tile(tile, count, 1);       \
        break

INLINE void multiply_any_tile(const Tile *tile) {
    switch (tile->a.rows) {
        TILE_OF(1);
        TILE_OF(2);
        TILE_OF(3);
        TILE_OF(4);
        TILE_OF(5);
#if TILE_ROWS >= 6
        TILE_OF(6);
#endif
#if TILE_ROWS >= 12
        TILE_OF(7);
        TILE_OF(8);
        TILE_OF(9);
        TILE_OF(10);
        TILE_OF(11);
        TILE_OF(12);
#endif
    }
}

// With a row or two, one panel has too few sums to hide the latency of adding to them. Returns the
// columns done.
static size_t multiply_few_rows(float *c, View a, const float *panels, size_t columns, bool add) {
    size_t width = (size_t)LANES * MOST_VECTORS / a.rows, first = 0;
    for (; first + width <= columns; first += width) {
        Tile tile = {c + first, columns, width, a, panels + first * a.columns, add};
        a.rows == 1 ? multiply_tile(&tile, 1, MOST_VECTORS)
                    : multiply_tile(&tile, 2, MOST_VECTORS / 2);
    }
    return first;
}

static void multiply(float *c, View a, const float *panels, size_t columns, bool add) {
    size_t tiles = (a.rows + TILE_ROWS - 1) / TILE_ROWS;
    size_t done = a.rows == 1 || a.rows == 2 ? multiply_few_rows(c, a, panels, columns, add) : 0;
    for (size_t first = done; first < columns; first += PANEL_WIDTH) {
        Tile tile = {.c_step = columns,
                     .width = min_size(PANEL_WIDTH, columns - first),
                     .a = a,
                     .panel = panels + first * a.columns,
                     .add = add};
        for (size_t t = 0, row = 0; t < tiles; t++, row += tile.a.rows) {
            tile.a.rows = (a.rows - row) / (tiles - t); // even tiles: 20 rows are 10 and 10
            tile.a.data = a.data + row * a.row_step;
            tile.c = c + row * columns + first;
            multiply_any_tile(&tile);
        }
    }
}

// Four rows of b at a time. Past the last row, it is taken again.
static void row_products(float *c, View a, View b, bool add) {
    for (size_t first = 0; first < b.rows; first += 4) {
        const float *rows[4];
        EACH_OF (4)
            rows[v] = b.data + min_size(first + v, b.rows - 1) * b.row_step;
        for (size_t r = 0; r < a.rows; r++) {
            Vector sums[4] = {};
            EACH_VECTOR(a.columns, {
                Vector own = load(a.data + r * a.row_step + i, n);
                EACH_OF (4)
                    sums[v] += own * load(rows[v] + i, n);
            });
            float *to = c + r * b.rows + first;
            EACH_OF (4)
                if (first + v < b.rows)
                    to[v] = sum_lanes(sums[v]) + (add ? to[v] : 0);
        }
    }
}
