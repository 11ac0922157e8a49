// The state of training between two epochs, from which it goes on to the same bytes.
#pragma once

#include "parser/model.h"

typedef struct {
    const char *path;
    uint64_t run; // identifies the data, the settings and the starting weights
    Weights *weights;
    float *squares; // the optimiser's
} Checkpoint;

// Call before any training. The number of epochs is left out, so a finished run can be lengthened.
uint64_t checkpoint_identify(const Model *model, const Example *examples, size_t count,
                             uint64_t seed, size_t threads);

// Returns the epochs done: 0 if there is no file yet. Fails on a checkpoint of another run.
size_t checkpoint_restore(const Checkpoint *checkpoint);

void checkpoint_save(const Checkpoint *checkpoint, size_t epochs_done);
