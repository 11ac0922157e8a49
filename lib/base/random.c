#include "base/random.h"

#include <string.h>
#include <xxhash.h>

Random random_for(uint64_t seed, const char *purpose) {
    return (Random){XXH64(purpose, strlen(purpose), seed)};
}

uint64_t random_next(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

double random_unit(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

size_t random_below(Random *random, size_t bound) {
    return (size_t)(random_unit(random) * (double)bound);
}

void random_order(Random *random, size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t other = random_below(random, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}
