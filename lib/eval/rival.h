// Another system's predictions, for a paired comparison. Examples are matched by question and
// form, in any order, since ids need not be unique.
#pragma once

#include "stream/example.h"

typedef struct Rival Rival;

Rival *rival_load(const char *path, Split split);

// Its prediction for this example, or null if it made none. Fails if it lacks the example.
const char *rival_take(Rival *rival, Record *example);

bool rival_is_oracle(const Rival *rival);

// Fails if it has examples that were never taken. Frees it.
void rival_finish(Rival *rival);
