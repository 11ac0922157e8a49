// Matrix products. The result is dense, and each operand is dense or a transposed dense one.
#pragma once

#include "base/arena.h"
#include "math/kernels.h"

// c = a b, or c += a b.
typedef void Product(float *c, View a, View b, bool add, Arena *scratch);

size_t packed_floats(size_t rows, size_t columns);

// Packs `b`, then multiplies: for small matrices.
Product kernel_product;

// For whole sequences. Only programs that call this are linked with OpenBLAS.
Product *start_blas();
