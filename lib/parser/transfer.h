// Copying weights from one model to another whose vocabulary differs.
#pragma once

#include "parser/model.h"

// A weight belongs to the part that its name begins with.
#define FIXED_PARTS "encoder|decoder|attention"
#define TOKEN_PARTS "words|symbols|output"

typedef struct {
    size_t weights;        // numbers copied
    size_t shared, tokens; // for a part with a row for each token: those in both, and in `to`
} Copied;

// The models must have the same shapes apart from their vocabularies. Of a part with a row for
// each token, only the tokens that both have are copied.
Copied transfer_part(Model *to, const Model *from, const char *part);

// A model with these settings and all of `from`'s weights and tokens. The vocabulary's other
// tokens are added, with fresh weights.
Model *model_extended(const Model *from, Settings settings, const Vocabulary *vocabulary,
                      uint64_t seed);
