// The strings after SQL's LIKE, where a `%` or `_` from a question would not be text.
#pragma once

#include "link/corpus.h"

// A bit for each of those two.
typedef unsigned Wildcards;

Wildcards wildcards_in(const char *text);
const char *wildcards_text(Wildcards wildcards);

// Those of the word, if a pattern without ESCAPE has it as it is.
Wildcards wildcards_passed_on(Texts query, const char *word, Arena *arena);

// Escapes them in the units that are copies. A closing quote may gain an ESCAPE clause, after tabs.
void escape_patterns(Texts query, const bool *is_copy, Wildcards wildcards, Arena *arena);
