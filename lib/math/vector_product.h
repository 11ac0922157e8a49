// The matrix product of vector_kernels.c: register tiles over panels of packed columns.
#pragma once

#include "base/memory.h"
#include "math/kernels.h"
#include "math/vector.h"

#define PANEL_WIDTH (2 * (size_t)LANES)

static void pack(float *panels, View b) {
    for (size_t first = 0; first < b.columns; first += PANEL_WIDTH) {
        size_t width = min_size(PANEL_WIDTH, b.columns - first), low = min_size(width, LANES);
        const float *from = b.data + first * b.column_step;
        for (size_t k = 0; k < b.rows; k++, from += b.row_step, panels += PANEL_WIDTH) {
            bool adjacent = b.column_step == 1;
            store(panels, load(from, adjacent ? low : 0), LANES);
            store(panels + LANES, load(from + low, adjacent ? width - low : 0), LANES);
            for (size_t j = 0; !adjacent && j < width; j++)
                panels[j] = from[j * b.column_step];
        }
    }
}

typedef struct {
    float *c;
    size_t c_step, width;
    View a;
    const float *panel;
    bool add;
} Tile;

// `rows` and `vectors` are constants at each call, so the sums live in registers.
INLINE void multiply_tile(const Tile *tile, size_t rows, size_t vectors) {
    size_t last_lanes = tile->width - (vectors - 1) * LANES;
    size_t row_step = tile->a.row_step, column_step = tile->a.column_step;
    Vector sums[TILE_ROWS][2];
#pragma GCC unroll 16
    for (size_t r = 0; r < rows; r++)
        sums[r][0] = sums[r][1] = splat(0);

    const float *a = tile->a.data, *panel = tile->panel;
    for (size_t k = tile->a.columns; k > 0; k--, a += column_step, panel += PANEL_WIDTH) {
        Vector low = load(panel, LANES), high = load(panel + LANES, LANES);
#pragma GCC unroll 16
        for (size_t r = 0; r < rows; r++) {
            Vector factor = splat(a[r * row_step]);
            sums[r][0] += factor * low;
            if (vectors == 2)
                sums[r][1] += factor * high;
        }
    }

#pragma GCC unroll 16
    for (size_t r = 0; r < rows; r++) {
#pragma GCC unroll 2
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

static void multiply_any_tile(const Tile *tile) {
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

static void multiply(float *c, View a, const float *panels, size_t columns, bool add) {
    size_t tiles = (a.rows + TILE_ROWS - 1) / TILE_ROWS;
    for (size_t first = 0; first < columns; first += PANEL_WIDTH) {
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
