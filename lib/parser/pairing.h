// An example as the channel takes it. The decoder can leave a word unaccounted for, or take
// "largest" for `argmin`; the channel's second opinion reranks its beam.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

Pairing pairing_of(const Model *model, const Example *question, Tokens form, Arena *arena);
