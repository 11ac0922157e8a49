// What a search may write next, so that brackets, quotes and names stay well formed.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

// bare[position] is true if the question's word may be copied outside quotes.
bool is_allowed(const Model *model, const Example *question, const bool *bare, const Step *step,
                size_t choice);
