// Which words of a question can be copied into its form, and which of its symbols training hides so
// that they must be.
#pragma once

#include "parser/linker.h"
#include "parser/word_cache.h"

// One question on its way. Its words are at positions 1 to count.
typedef struct {
    Linker *linker;
    const Model *model;
    Arena *arena;
    const Word **words;
    size_t count, symbols;
    bool *offered;
    bool *is_new;   // for each position: taken as never seen
    size_t *copies; // for each position, the choice that copies its word, or 0
    size_t *form;
} Linking;

// Adds each frame that has one of its names on offer.
void offer_frames(const Model *model, bool *offered);

// Fills `copies`, and with noise changes `offered` and `is_new`. Returns the form to write.
Tokens choose_copies(Linking *question, Item item, const Noise *noise);
