// A value that a form joins to other text, as in `stock+5` or `'/users/12'`, becomes a unit of its
// own, so that a new one can be copied. The text round it has a tab on each side that is joined.
#pragma once

#include "link/corpus.h"

// Before packing. `known` are a starting model's symbols.
void part_affixes(Corpus *corpus, const Names *known);
