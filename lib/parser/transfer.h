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

// Of a part with a row for each token, only the tokens that both models have are copied. Null is
// every part. In ensembles, each network takes from its counterpart.
Copied transfer_part(Model *to, const Model *from, const char *part);
