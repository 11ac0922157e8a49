// Lexicons and entity rules as text files.
#pragma once

#include "entity/lexicon.h"

// A table of phrase, symbol and type, of which the last two may be missing; or Overnight's lines,
// `phrase :- NP : symbol`.
void lexicon_load(Lexicon *lexicon, const char *path);

// On each line, between tabs: a type, a pattern, and optionally the symbol, with $1 for a group.
void lexicon_load_rules(Lexicon *lexicon, const char *path);
