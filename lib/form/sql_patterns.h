// The strings after SQL's LIKE, where a `%` or `_` from a question would not be text.
#pragma once

#include "base/arena.h"
#include "base/memory.h"

// A bit for each of those two.
typedef unsigned Wildcards;

Wildcards wildcards_in(const char *text);
const char *wildcards_text(Wildcards wildcards);

// Those of the word, if a pattern without ESCAPE has it as it is.
Wildcards wildcards_passed_on(const char *query, const char *word, Arena *arena);

// Escapes them where a pattern has one of the question's words.
const char *escape_patterns(const char *query, const TextList *words, Wildcards wildcards,
                            Arena *arena);
