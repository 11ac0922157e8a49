// The state of training between two epochs, from which it goes on to the same bytes.
#pragma once

#include "parser/model.h"

// A network's weights, or an array of the optimiser's with the same layout.
typedef struct {
    const Weights *layout;
    float *values;
} StateArray;

// The best epoch so far, from 1, and how many dev examples it got right.
typedef struct {
    size_t epoch, right;
} Best;

typedef struct {
    const char *path;
    uint64_t run; // identifies the data, the settings and the starting weights
    LIST(StateArray) arrays;
    Best best;
} Checkpoint;

// Call before any training, with a hash of all else that shapes the run. Where the rate does not
// depend on it, the number of epochs is left out, so that a finished run can be lengthened.
uint64_t checkpoint_identify(const Model *model, uint64_t hash);

// Returns the epochs done: 0 if there is no file yet. Fails on a checkpoint of another run.
size_t checkpoint_restore(Checkpoint *checkpoint);

void checkpoint_save(const Checkpoint *checkpoint, size_t epochs_done);
