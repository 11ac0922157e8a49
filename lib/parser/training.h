// The training loop.
#pragma once

#include "parser/model.h"

typedef struct {
    size_t seed, threads;
    bool quiet;
    const char *checkpoint; // may be NULL
} TrainingRun;

// The same model, examples, seed and threads give the same weights.
void train_model(Model *model, const Example *examples, size_t count, TrainingRun run);
