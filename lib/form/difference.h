// The tokens that two forms do not have in common, by their longest common subsequence.
#pragma once

#include "base/arena.h"

// For each token of either form.
typedef struct {
    bool *only_first, *only_second;
} Difference;

// Tokens past the limit on a form's length count as different.
Difference form_difference(Arena *arena, const char *first, const char *second);
