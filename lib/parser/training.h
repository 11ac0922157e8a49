// The training loop.
#pragma once

#include "parser/model.h"
#include "stream/spool.h"

typedef struct {
    size_t seed;
    size_t threads; // 0 to choose
    bool quiet;
    const char *checkpoint, *target; // may be null
    Spool *others;                   // the records that hold any dev examples
} TrainingRun;

// The same model, corpus, seed and threads give the same weights. An ensemble's networks train side
// by side, so its weights do not depend on the threads either.
void train_model(Model *model, const Corpus *corpus, TrainingRun run);
