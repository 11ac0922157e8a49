// Which words may be copied outside quotes. A copy must stay one word, so that a question cannot
// change a form's shape.
#pragma once

#include "link/corpus.h"

// Adds the marks, such as the `/` of a path, that the corpus copies there. SQL has none.
void bare_marks_learn(Names *marks, const Corpus *corpus);

// As it would be written: a number loses any other marks.
const char *bare_copy(const Names *marks, const char *word, Arena *arena);

// For each position of a question, whether its word may be copied.
const bool *bare_words(const Names *marks, Texts words, Arena *arena);
