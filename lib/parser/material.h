// What a stream gives to learn from.
#pragma once

#include "link/packing_rules.h"
#include "parser/model.h"

// Starts zeroed.
typedef struct {
    Corpus corpus;
    Corpus sketches;            // made from it for either stage
    PackingRules packing_rules; // none: packing is learned
    Relevance relevance;
    EndingVotes endings;
    TokenCounts counts;
    Vectors vectors;
    Lexicon lexicon;
    bool is_anonymised, is_augmented;
} Material;

// Takes in training examples, and `vocab`, `vectors`, `lexicon` and `relevance` records. Ignores
// the rest.
void material_take(Material *material, Record *record);

// What a model of this stage trains on, once it is made.
static inline Corpus *stage_corpus(Material *material, int stage) {
    return stage == COARSE ? &material->sketches : &material->corpus;
}

void material_free(Material *material);
