// From the decoder's choices to text.
#pragma once

#include "parser/example.h"
#include "parser/quoting.h"

typedef struct {
    const Model *model;
    Habits habits;
    bool keeps_possessives; // inside strings, as in "Macy's"
    TextList pieces;
    Buffer form;
} Speller;

Speller speller_new(const Model *model);
void speller_free(Speller *speller);

// A question as it was typed.
typedef struct {
    Texts words;
    Endings endings;
    bool has_markers; // such as full_name0, which must stay as they are
} Wording;

// The text of each choice in the example's form.
Texts spell_units(const Speller *speller, const Example *example, Wording wording, Arena *arena);

// Unpacked, with the user's spacing.
const char *spell_form(Speller *speller, Texts units, Arena *arena);
