// What can be read from a symbol's spelling: the words of its name, and its part in the brackets.
#pragma once

#include "link/corpus.h"
#include "text/words.h"

typedef struct {
    Texts name;        // folded words: "rice" and "pudding" for en.recipe.rice_pudding
    Texts context;     // the others: "en" and "recipe"
    Span name_span;    // in the symbol
    bool is_qualified; // the name is set in other text, such as "en.recipe."

    char opens;                       // the bracket that closes the list it leaves open, or 0
    char closes;                      // the bracket that it is, or 0
    char opens_string, closes_string; // the quote, or 0
    bool is_word;                     // one piece, and no punctuation
    bool qualifies;                   // the `t.` of `t.column`, or another prefix
    bool is_suffix;
    bool is_code; // a prefix, or a word with the syntax of a language inside a string
    bool frames;  // its string becomes one token; see frames.h
} Spelling;

// The symbol may be a packed unit.
Spelling read_spelling(Arena *arena, const char *symbol);

// Digits and apostrophes count too.
bool is_name_letter(char byte);

// Of the word that starts here, or 0. getProperty is get and Property, and CITYalias0 is CITY and
// alias0. A decimal stays whole.
size_t name_word_length(const char *word);

bool is_sql_query(Texts symbols);

// A walk through one form. Starts zeroed.
typedef struct {
    size_t read, governor, quoted; // the last two count from 1
    bool in_string;
} Governors;

// The word that the next value belongs to: the nearest before it, such as its column or its key.
// `before` may only grow from one call to the next.
const char *next_governor(Governors *walk, Texts before, Arena *arena);

// Where the writing of a form stands.
typedef struct Position {
    size_t parent;   // the caller's number for the symbol that opened the list or string
    size_t argument; // items in it so far
    size_t depth;
    char closer; // the bracket that closes it, or its quote; 0 at the top
    const struct Position *outer;
    bool has_code; // a string that has had such a symbol
} Position;

Position position_after(Position at, const Spelling *spelling, size_t number, Arena *arena);

static inline bool is_in_string(Position at) {
    return at.closer == '"' || at.closer == '\'';
}

// False if the symbol would unbalance the form.
bool may_follow(Position at, const Spelling *spelling);
