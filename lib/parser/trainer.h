// Trains one network, an epoch at a time.
#pragma once

#include "base/progress.h"
#include "link/recombine.h"
#include "parser/checkpoint.h"

// What all the networks of a model learn from.
typedef struct {
    const Model *model;
    const Corpus *corpus;
    const Recombiner *recombiner; // may be null
    SizeList epoch;               // the items of one epoch, some of them repeated
    size_t given;                 // the first so many there are not shortened
    size_t *domains;              // the model's number for each of the corpus's
    size_t *symbol_counts;
} Course;

typedef struct Trainer Trainer;

// The threads share each batch.
Trainer *trainer_new(const Course *course, Network *network, uint64_t seed, size_t threads);

void trainer_list_state(const Trainer *trainer, Checkpoint *checkpoint);

// `progress` may be null. False as soon as the loss or a weight is not finite.
bool train_epoch(Trainer *trainer, size_t epoch, Progress *progress);

void trainer_free(Trainer *trainer);
