// Cutting questions and forms into tokens. Each call replaces the list, and its strings live in
// the arena.
#pragma once

#include "base/arena.h"
#include "base/memory.h"

// The tokens between runs of ASCII white space, as they are spelt.
void split_tokens(Arena *arena, const char *text, TextList *tokens);

// A question as the parser sees it: composed, in lower case, cut at any Unicode space, and without
// sentence punctuation at the edges of words. "What's  Texas?" gives "what's" and "texas".
void split_words(Arena *arena, const char *question, TextList *words);
