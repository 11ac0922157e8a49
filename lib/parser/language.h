// Which language a form is in, as far as its strings are concerned.
#pragma once

#include "link/symbols.h"
#include "parser/model.h"

typedef enum { SQL, FORMULA, POWERSHELL, POSIX_SHELL, LIKE_C, OTHER_LANGUAGE } Language;

// What a model's symbols show of its training forms.
typedef struct {
    bool is_mostly_sql, is_mysql, has_commands, names_arguments;
    bool doubles[2], escapes[2]; // single quotes, and double ones; the second with a backslash
    bool has_lone_backslash, has_doubled_backslash, ends_with_backslash;
    bool is_condition; // the form at hand
} Habits;

Habits habits_of(const Model *model);

// For the string at this position, after these units.
Language language_at(Habits habits, Texts before, Position at);

// True for a comparison outside all brackets, as a bare condition of SQL has.
bool makes_a_condition(const char *unit, Position at);

// True if the whole form is one call such as `find(x, limit=3)`.
bool has_named_argument(Texts pieces);
