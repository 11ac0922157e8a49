// The training examples, cut into tokens and held in memory.
#pragma once

#include "base/names.h"
#include "form/spacing.h"

typedef struct {
    const char **items;
    size_t count;
} Texts;

typedef struct {
    Texts words;   // as they were typed, without punctuation at their edges
    Texts symbols; // the form's pieces; after packing, its units
    size_t domain;
} Item;

// Starts zeroed.
typedef struct {
    LIST(Item) items;
    Names domains;
    SizeList domain_sizes;
    Names spellings; // every text of the items, once
    Spacing spacing;
    uint64_t hash; // of all the examples
} Corpus;

// Fails on an example without a question or a form, or past the limits.
void corpus_add(Corpus *corpus, Record *example);

// The corpus's own copy.
const char *corpus_spelling(Corpus *corpus, const char *text);

void corpus_free(Corpus *corpus);

// A question's words as an Item has them.
Texts typed_words(Arena *arena, const char *question, Place place);

// One of those words as the parser sees it.
const char *folded_word(Arena *arena, const char *typed) __attribute__((returns_nonnull));
