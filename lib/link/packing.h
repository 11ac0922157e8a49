// Packing fuses a form's boilerplate into units, which makes it about half as long. A unit is its
// pieces with tabs between them, so undoing it needs no rules.
#pragma once

#include "link/packing_rules.h"

// Replaces each item's pieces by units, and drops the closing brackets at its end.
//   ( and          a bracket and the head after it, or in f( the name before it
//   ( call F       a frequent head and the word after it, if such words come nowhere else
//   ( string x )   the same, and the bracket that always closes it
//   t AS a         an alias in SQL
//   ( a )          a frequent list that is always empty
// With `rules`, only what they match is fused instead. `known` holds a starting model's units,
// which are used too. Either may be null.
void pack_corpus(Corpus *corpus, const PackingRules *rules, const Names *known);

// How many pieces from `first` on make the longest known unit, which goes to `unit`. With none,
// 1, and `unit` stays as it is.
size_t known_unit(const Names *known, Texts pieces, size_t first, const char **unit);

// How many symbols come before the closing brackets at the end; at least 1, if there are any.
size_t without_last_brackets(Texts symbols);

// Appends a unit's pieces.
void add_unpacked(Arena *arena, const char *unit, TextList *pieces);

// Appends the brackets that the pieces leave open.
void close_brackets(TextList *pieces);
