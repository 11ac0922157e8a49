// Packing fuses a form's boilerplate into units, which makes it about half as long. A unit is its
// pieces with tabs between them, so undoing it needs no rules.
#pragma once

#include "link/corpus.h"

// Replaces each item's pieces by units, and drops the closing brackets at its end.
//   ( and          a bracket and the head after it, or in f( the name before it
//   ( call F       a frequent head and the word after it, if such words come nowhere else
//   ( string x )   the same, and the bracket that always closes it
//   t AS a         an alias in SQL
// `known` holds a starting model's units, which are used too. It may be NULL.
void pack_corpus(Corpus *corpus, const Names *known);

// Appends a unit's pieces.
void add_unpacked(Arena *arena, const char *unit, TextList *pieces);

// Appends the brackets that the pieces leave open.
void close_brackets(TextList *pieces);
