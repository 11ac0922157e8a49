// Simpler training examples from SQL ones. "Who wrote the longest book?" gives "Who wrote Emma?",
// with a title from another example, and "List the cheap books" gives "List the books". Such pairs
// show which part of a query each phrase stands for.
#pragma once

#include "link/corpus.h"

// Appends them to a corpus that is not packed yet.
void add_shortened(Corpus *corpus);
