// Where the user's forms have no space between two pieces, so that predictions are spelt as they
// are: `answer(city('new york'))` or `( city new york )`.
#pragma once

#include "base/buffer.h"
#include "base/names.h"
#include "stream/record.h"

// Starts zeroed.
typedef struct {
    Names pairs;        // "left\tright", where an empty side stands for any word
    LIST(double) votes; // for no space, less those for one
} Spacing;

void spacing_learn(Spacing *spacing, const char *form, Arena *scratch);

// Adds another's votes. A stored spacing has one for each pair, so new forms soon outweigh it.
void spacing_extend(Spacing *spacing, const Spacing *from);

void spacing_join(const Spacing *spacing, const TextList *pieces, Buffer *form);

// As a map from a pair to true for no space, and back.
Value spacing_value(Record *owner, const Spacing *spacing);
void spacing_read(Spacing *spacing, Record *owner, const Value *map);

void spacing_free(Spacing *spacing);
