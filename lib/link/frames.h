// A name such as `en.city.san_jose` is one token, so a new one could not be copied from a question.
// Here it becomes a string of its words, opened by a frame that says how to put them together:
// `" en.city.{_}`, `san`, `jose` and a closing quote.
#pragma once

#include "link/corpus.h"

// For a packed corpus. Only names that their questions always spell are taken apart, and only if
// most with the same frame are such. A starting model's symbols, in `known`, stay whole.
void frame_names(Corpus *corpus, const Names *known);

// The units, with each frame and its words as one token again.
Texts unframed(Texts units, Arena *arena);
