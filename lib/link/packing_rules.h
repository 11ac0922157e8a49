// What to fuse in packing, as a user states it: a pattern on each line, such as `( string * )`.
#pragma once

#include "link/corpus.h"

enum { LONGEST_UNIT = 5 }; // in pieces

// Starts zeroed.
typedef struct {
    LIST(Texts) rules;
    Arena arena;
} PackingRules;

// Fails on a pattern that would hide the shape of the brackets, and on a file without any.
void packing_rules_load(PackingRules *rules, const char *path);

// How many pieces from `first` on the longest rule matches; 1 if none does.
size_t rule_length(const PackingRules *rules, Texts pieces, size_t first);

void packing_rules_free(PackingRules *rules);
