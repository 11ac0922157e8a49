#include <cblas.h>
#include <string.h>

#include "math/product.h"

static enum CBLAS_TRANSPOSE orientation(View view) {
    return view.column_step == 1 && view.row_step >= view.columns ? CblasNoTrans : CblasTrans;
}

static blasint leading_dimension(View view) {
    return (blasint)(orientation(view) == CblasNoTrans ? view.row_step : view.column_step);
}

static void blas_product(float *c, View a, View b, bool add, Arena *) {
    cblas_sgemm(CblasRowMajor, orientation(a), orientation(b), (blasint)a.rows, (blasint)b.columns,
                (blasint)a.columns, 1, a.data, leading_dimension(a), b.data, leading_dimension(b),
                add ? 1 : 0, c, (blasint)b.columns);
}

// Only builds with a pool of threads have it, and no header does.
int blas_thread_shutdown_(void) __attribute__((weak));

Product *start_blas() {
    // Training has its own threads, and OpenBLAS's would change the results.
    if (openblas_get_num_threads() > 1)
        openblas_set_num_threads(1);
    if (blas_thread_shutdown_) // or they spin for their first tenth of a second
        blas_thread_shutdown_();
    // OpenBLAS takes a processor newer than itself for a Pentium 4, at a quarter of the speed.
    bool mistaken = strcmp(openblas_get_corename(), "Prescott") == 0 &&
                    strcmp(kernels()->name, "portable") != 0;
    return mistaken ? kernel_product : blas_product;
}
