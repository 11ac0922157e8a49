// The training examples, cut into tokens and held in memory.
#pragma once

#include "base/names.h"
#include "form/spacing.h"

typedef struct {
    const char **items;
    size_t count;
} Texts;

typedef struct {
    const size_t *items;
    size_t count;
} Positions;

typedef struct {
    Texts words;   // as they were typed, without punctuation at their edges
    Texts symbols; // the form's pieces; after packing, its units
    size_t domain;
    const char *quoting_form; // Null unless it is SQL with quoted names
    const char *sketch;       // may be null
    Positions relevant;       // among the words; `items` is null if they are not marked
    Place place;
} Item;

// Starts zeroed.
typedef struct {
    LIST(Item) items;
    size_t shortened; // so many of the last are made from the others
    Names domains;
    SizeList domain_sizes;
    Names spellings; // every text of the items, once
    Spacing spacing;
    uint64_t hash; // of all the examples
} Corpus;

// Fails on an example without a question or a form, or past the limits.
void corpus_add(Corpus *corpus, Record *example);

// Copies the item's words and symbols. For one made from the others: the hash stays as it is.
void corpus_append(Corpus *corpus, Item item);

// Fills a zeroed corpus with the same questions, and their sketches as the forms. It borrows from
// `corpus`. Fails on an example without a sketch.
void corpus_of_sketches(Corpus *sketches, const Corpus *corpus, bool bare_brackets);

// The corpus's own copy.
const char *corpus_spelling(Corpus *corpus, const char *text);
Texts corpus_texts(Corpus *corpus, Texts texts);

void corpus_free(Corpus *corpus);

// A question's words as an Item has them.
Texts typed_words(Arena *arena, const char *question, Place place);

// An example's `relevant`. `items` is null unless that is a list of whole numbers.
Positions marked_words(Arena *arena, const Record *example);

// One of those words as the parser sees it.
[[gnu::returns_nonnull]] const char *folded_word(Arena *arena, const char *typed);

// Where the question first has these words, which are folded already; NO_NAME if nowhere.
size_t place_of_words(Texts question, Texts words, const char *fold(Arena *, const char *),
                      Arena *scratch);
