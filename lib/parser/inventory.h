// What a model knows of its symbols from their spelling. It is rebuilt on loading, never stored.
#pragma once

#include "link/frames.h"
#include "link/vectors.h"
#include "nn/layers.h"
#include "parser/domains.h"

typedef struct {
    size_t symbol;
    size_t word; // in its name, or NO_NAME for a word of its context
} Use;

typedef LIST(Use) Uses;

// A word of some symbol's name or context.
typedef struct {
    const char *stem;
    const float *vector; // may be null
    Uses uses;
} NameWord;

// Starts zeroed.
typedef struct {
    Spelling *spellings; // by symbol

    // The rest is for linking.
    Names stems;
    LIST(NameWord) words;     // for each stem
    Names beginnings;         // of the stems
    LIST(SizeList) begun;     // for each of those, its stems
    Names plain_words;        // the symbols that are one word, folded and without accents
    SizeList last_spelt;      // for each of those, a symbol
    size_t *also_spelt;       // for each symbol, another with that spelling, or 0
    const size_t **name_rows; // for each symbol, the rows of its name's stems
    LIST(Term) terms;         // each symbol's share of the words' embeddings
    float *vectors;           // for each symbol, the mean of its name's
    const Framing *framings;  // by number in the vocabulary's list; null without frames
    Arena arena;
} Inventory;

// Words are alike by their spelling only if they share this many bytes.
enum { SHORTEST_BEGINNING = 3 };

// The numbers of the stems that begin as this one does.
SizeList stems_begun_alike(const Inventory *inventory, const char *stem);

// Without linking, `vectors` is null.
void inventory_build(Inventory *inventory, const Vocabulary *vocabulary, const Vectors *vectors);
void inventory_free(Inventory *inventory);

// With linking, the vocabulary of words also has rows for these. The space keeps them apart from
// real words.
#define LINKED_ROW "row linked"
#define NAMED_ROW "row named"
#define DIGITS_ROW "row digits"
const char *stem_row(Arena *arena, const char *stem);
const char *ending_row(Arena *arena, const char *word); // Null for a short word

// Adds those rows for the words and symbols, and takes the accents off the words it has.
void add_linking_rows(Vocabulary *vocabulary, const Names *all_words);

static inline bool is_in_frame(const Inventory *inventory, Position at) {
    return is_in_string(at) && inventory->spellings[at.parent].frames;
}
