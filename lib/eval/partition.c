#include "eval/partition.h"

#include "base/random.h"

typedef struct {
    size_t size, rank, group;
} Group;

static int larger_first(const void *a, const void *b) {
    const Group *x = a, *y = b;
    return (x->size != y->size ? x->size > y->size : x->rank < y->rank) ? -1 : 1;
}

// At random among the splits that have room for it, in proportion to their room; if none has, the
// one with the most.
static Split choose(const double room[SPLITS], const bool allowed[SPLITS], double size,
                    Random *random) {
    double total = 0;
    Split roomiest = SPLITS;
    for (Split split = TRAIN; split < SPLITS; split++) {
        total += allowed[split] && room[split] >= size ? room[split] : 0;
        if (allowed[split] && (roomiest == SPLITS || room[split] > room[roomiest]))
            roomiest = split;
    }
    double draw = random_unit(random) * total;
    for (Split split = TRAIN; split < SPLITS; split++)
        if (allowed[split] && room[split] >= size && (draw -= room[split]) < 0)
            return split;
    return roomiest == SPLITS ? TRAIN : roomiest;
}

// Large groups go first, so that small ones can even things out.
Split *partition_groups(const size_t *sizes, size_t count, const double ratio[SPLITS],
                        uint64_t seed) {
    Random random = random_for(seed, "partition");
    Group *groups = allocate(count, sizeof *groups);
    double examples = 0, room[SPLITS] = {};
    for (size_t i = 0; i < count; i++) {
        groups[i] = (Group){sizes[i], random_next(&random), i};
        examples += (double)sizes[i];
    }
    qsort(groups, count, sizeof *groups, larger_first);

    bool wanted[SPLITS] = {}, empty[SPLITS] = {};
    size_t empties = 0;
    for (Split split = TRAIN; split < SPLITS; split++) {
        room[split] = examples * ratio[split] / (ratio[TRAIN] + ratio[DEV] + ratio[TEST]);
        empties += wanted[split] = empty[split] = ratio[split] > 0;
    }
    if (count < empties)
        fail("only %zu template%s: too few for %zu splits", count, plural(count), empties);

    Split *splits = allocate(count, sizeof *splits);
    for (size_t i = 0; i < count; i++) {
        double size = (double)groups[i].size;
        Split split = choose(room, count - i == empties ? empty : wanted, size, &random);
        splits[groups[i].group] = split;
        room[split] -= size;
        empties -= empty[split];
        empty[split] = false;
    }
    free(groups);
    return splits;
}
