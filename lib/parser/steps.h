// The decoder's knowledge from one choice to the next, the same in training and in search.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

Step first_step(const Example *example, Arena *arena);
Step next_step(const Model *model, const Example *example, Step step, size_t choice, Arena *arena);
