// How a question's text is written inside a string, so that it stays there.
#pragma once

#include "parser/language.h"

// For the string at this position, after these units.
const char *quoted_copy(Habits habits, const char *text, Texts before, Position at, Arena *arena);
