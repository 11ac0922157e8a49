#include "math/kernels.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

static const Kernels *chosen;

const Kernels *supported_kernels(size_t position) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && position-- == 0)
        return &kernels_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && position-- == 0)
        return &kernels_avx2;
#endif
    return position == 0 ? &kernels_portable : nullptr;
}

static void choose() {
    const char *wanted = getenv("SEMPIPE_KERNELS");
    for (size_t i = 0; (chosen = supported_kernels(i)); i++)
        if (!wanted || !*wanted || strcmp(wanted, chosen->name) == 0)
            return;
}

const Kernels *kernels() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    if (!chosen)
        fail("SEMPIPE_KERNELS=%s: choose one of avx512, avx2 and portable that this processor has",
             getenv("SEMPIPE_KERNELS"));
    return chosen;
}

void flush_denormals() {
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
}
