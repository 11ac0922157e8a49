// A trained parser: one or more networks, and all that raw text needs on its way in and out.
#pragma once

#include "entity/lexicon.h"
#include "link/casing.h"
#include "link/channel.h"
#include "link/endings.h"
#include "link/schema.h"
#include "parser/guide.h"
#include "parser/inventory.h"
#include "parser/network.h"
#include "parser/relevance.h"

typedef struct Model {
    Settings settings;
    Vocabulary vocabulary;
    Vectors vectors;
    Lexicon lexicon; // empty unless the training examples were anonymised
    Domains domains;
    Spacing spacing;
    Casings casings;
    EndingVotes endings;
    Names quoted; // the symbols that training had inside strings
    Names bare_marks;
    Channel channel;
    Schema schema;
    Relevance relevance;
    Guide guide;          // of either stage; only a fine one follows it
    struct Model *coarse; // the stage before a fine one; may be null
    bool nests_words;     // no training form has a word outside its brackets
    bool names_arguments; // some training form was a call with a named argument
    size_t longest_form;  // in training; it bounds the search

    Inventory inventory;
    LIST(Network) members;
} Model;

// Call once the settings, vocabulary, vectors and domains of a zeroed model are filled in. Makes
// the inventory and the networks, whose weights are zero.
void model_build(Model *model);

void model_randomise(Model *model, uint64_t seed);

// Lays the weights out for decoding. Call it again after they change.
void model_pack(Model *model);

// Takes over a coarse stage for a fine one, in either order, and returns the fine. Null, with no
// change, if they are not such a pair, with one style of sketch.
Model *model_pair(Model *model, Model *other);

// Moves the other's networks into the ensemble, and frees it. False, with no change, unless both
// were trained on the same data with the same shapes.
bool model_absorb(Model *model, Model *other);

void model_free(Model *model);

static inline bool has_frozen_vectors(const Model *model) {
    return model->settings.frozen_vectors && model->vectors.size;
}

// Each member has its own weights, order of examples and dropout.
static inline uint64_t member_seed(uint64_t seed, size_t member) {
    return member ? random_next(&(Random){seed * 64 + member}) : seed;
}
