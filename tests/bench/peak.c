// Prints one core's peak in GFLOP/s: independent multiply-adds on the widest vectors, best of five.
#include <stdio.h>
#include <time.h>

#include "math/vector.h"

enum { CHAINS = 12, ROUNDS = 20000000 };

int main(int argc, char **argv) {
    double best = 0;
    Vector sums[CHAINS], factor = splat(1 / (float)(argc + 1)), term = splat((float)**argv);
    for (int trial = 0; trial < 5; trial++) {
        for (int i = 0; i < CHAINS; i++)
            sums[i] = splat((float)i);
        clock_t start = clock();
        for (int round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 12
            for (int i = 0; i < CHAINS; i++)
                sums[i] = sums[i] * factor + term;
        }
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        best = fmax(best, 2.0 * ROUNDS * CHAINS * LANES / seconds / 1e9);
        for (int i = 0; i < CHAINS; i++)
            term += sums[i] * 1e-9F;
    }
    printf("%.1f\n", best);
    return sum_lanes(term) == 0;
}
