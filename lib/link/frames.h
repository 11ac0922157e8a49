// A name such as `en.city.san_jose` is one symbol, so a new one could not be copied from a
// question. It can also be written as a string of words, opened by a frame that says how to put
// them together:
// `" en.city.{lower _ lower}`, `san`, `jose` and a closing quote.
#pragma once

#include "link/symbols.h"

#define FRAME_END " \""

// Adds a frame to a model's symbols for each kind of name that the questions mostly spell out. The
// corpus must be packed.
void frames_learn(Names *symbols, const Corpus *corpus);

// How a symbol could be written in a frame.
typedef struct {
    size_t frame; // among the symbols
    Texts words;  // folded, and without accents; none if no frame fits
} Framing;

// One for each symbol, or null if there are no frames.
const Framing *framings_of(const Names *symbols, Arena *arena);

// Where a question spells out those words; NO_NAME if it does not.
size_t place_of_name(Texts question, Texts words, Arena *scratch);

// The units, with each frame and its words as one token.
Texts unframed(Texts units, Arena *arena);
