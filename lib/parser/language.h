// Which language a form is in, as far as its strings are concerned.
#pragma once

#include "link/symbols.h"
#include "parser/model.h"

typedef enum { SQL, FORMULA, POWERSHELL, POSIX_SHELL, LIKE_C, OTHER_LANGUAGE } Language;

// What a model's symbols show of its training forms.
typedef struct {
    bool is_mostly_sql, is_mysql, has_commands;
    bool has_query_words; // as a bare SQL condition and OData have
    bool has_c_syntax, has_equals_sign;
    bool doubles[2], escapes[2]; // single quotes, and double ones; the second with a backslash
    bool has_lone_backslash, has_doubled_backslash;
} Habits;

Habits habits_of(const Model *model);

// For the string at this position, after these units.
Language language_at(Habits habits, Texts before, Position at);
