// Keeps the weights of the epoch that parses the target's dev examples best. A coarse stage is
// judged by its sketches, and a fine one by its forms, given the gold sketch.
#pragma once

#include "parser/checkpoint.h"
#include "stream/spool.h"

typedef struct Selection Selection;

// Null if the records hold no such example. Adds its own state to the checkpoint's.
Selection *selection_new(Model *model, Spool *records, Checkpoint *checkpoint);

// Of the dev examples.
uint64_t selection_hash(const Selection *selection);

// Of equally good epochs, the later wins.
void selection_consider(Selection *selection, size_t epochs_done);

// Puts the best weights into the model, and frees the selection.
void selection_finish(Selection *selection, bool quiet);
