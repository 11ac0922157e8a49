#include "math/product.h"

#include "base/memory.h"

size_t packed_floats(size_t rows, size_t columns) {
    return rows * round_up(columns, kernels()->panel_width);
}

void kernel_product(float *c, View a, View b, bool add, Arena *scratch) {
    arena_reset(scratch);
    float *panels = arena_allocate(scratch, packed_floats(b.rows, b.columns), sizeof *panels);
    kernels()->pack(panels, b);
    kernels()->multiply(c, a, panels, b.columns, add);
}
