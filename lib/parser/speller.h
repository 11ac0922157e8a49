// From the decoder's choices to text.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

typedef struct {
    const Model *model;
    bool keeps_possessives; // inside strings, as in "Macy's"
    TextList pieces;
    Buffer form;
} Speller;

Speller speller_new(const Model *model);
void speller_free(Speller *speller);

// For each position, whether its word may be copied outside quotes.
const bool *bare_words(Texts words, Arena *arena);

// The text of each choice in the example's form.
Texts spell_units(const Speller *speller, const Example *example, Texts words, Arena *arena);

// Unpacked, with the user's spacing.
const char *spell_form(Speller *speller, Texts units, Arena *arena);
