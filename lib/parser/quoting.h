// How a question's text is written inside a string, so that it stays there.
#pragma once

#include "link/symbols.h"
#include "parser/model.h"

// What a model's symbols show of its training forms.
typedef struct {
    bool is_mostly_sql, has_commands;
    bool doubles[2], escapes[2]; // single quotes, and double ones; the second with a backslash
} Quoting;

Quoting quoting_of(const Model *model);

// For the string at this position, after these units.
const char *quoted_copy(Quoting quoting, const char *text, Texts before, Position at, Arena *arena);
