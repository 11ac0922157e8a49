// Learning a lexicon from the training examples.
#pragma once

#include "entity/lexicon.h"
#include "stream/spool.h"

// Adds the phrases that the training examples annotate, most frequent meaning first. A phrase
// that is more often a plain word, as "first" is, stays out.
void learn_lexicon(Lexicon *lexicon, Spool *records);
