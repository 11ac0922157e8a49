// How a word of the question is written in a form, so that it stays a value.
#pragma once

#include "link/symbols.h"
#include "parser/model.h"

// What a model's symbols show of its training forms.
typedef struct {
    const Model *model;
    bool keeps_possessives, keeps_accents; // inside strings, as in "Macy's" and "José"
    bool doubles_quotes, escapes_quotes;   // with a backslash
    bool has_options;                      // as a shell's commands do
    char bare_marks[16];                   // that a word may have outside quotes
} Habits;

Habits habits_of(const Model *model);

// For each position, whether its word may be copied outside quotes.
const bool *bare_words(const Habits *habits, Texts words, Arena *arena);

// A word as it is written outside quotes.
const char *bare_copy(const Habits *habits, const char *word, Arena *arena);

// A text as it is written in the string at this position, after these units.
const char *quoted_copy(const Habits *habits, const char *text, Texts before, Position at,
                        Arena *arena);
