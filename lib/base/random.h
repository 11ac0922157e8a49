// Seeded random numbers (SplitMix64), the same on every platform.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

// Each purpose gets its own sequence, so that drawing more for one does not disturb another.
Random random_for(uint64_t seed, const char *purpose);

uint64_t random_next(Random *random);
size_t random_below(Random *random, size_t bound);
double random_unit(Random *random); // in [0, 1)

// Fills `order` with a permutation of 0 to count - 1.
void random_order(Random *random, size_t *order, size_t count);
