// SQL's `t.column` as two units, so that what is learned of a column holds for every alias. The
// first ends in a tab, which makes add_unpacked join the next to it.
#pragma once

#include "link/corpus.h"

// The corpus must be packed. Does nothing if a starting model, whose symbols are `known`, has its
// columns whole.
void part_qualifiers(Corpus *corpus, const Names *known);

// The length of `t.` in `t.column`; 0 for any other symbol.
size_t qualifier_length(const char *symbol);

bool is_qualifier(const char *unit);
