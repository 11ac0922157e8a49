// A question, and in training its form, as a network takes them.
#pragma once

#include "link/symbols.h"
#include "nn/evidence.h"
#include "nn/layers.h"
#include "parser/guide.h"

// The kinds of evidence that link a word to a symbol.
enum {
    SAME_STEM,  // as a word of the symbol's name
    NAME_SHARE, // how much of that name the question has
    IDENTICAL,  // the symbol is the word
    SIMILAR,    // to a word of the name, by its beginning or its vector
    IN_CONTEXT, // the stem of a word that the name is set in
    FAMILIAR,   // a copy of a word that training knows, but never as a symbol
};

typedef struct {
    const size_t *ids;
    size_t count;
} Tokens;

typedef struct {
    const Term *items;
    size_t count;
} Terms;

// Its positions are an end mark, the words, and a start mark.
typedef struct {
    size_t positions;
    Terms words; // each position's embedding, from rows of the words' table
    Tokens form; // choices, without the start and the end

    // With linking:
    Terms symbols;               // and from the symbols that it names
    const float *const *vectors; // for each position, or null; also if they are frozen
    const size_t *rows;          // for each position, the row of its stem
    Choices choices;

    const float *focus; // for each position, its factor in the second attention
    Outline outline;    // in a fine stage
    enum { UNSTATED, OF_TARGET, OF_SOURCE } origin; // for a discriminator
} Example;

// What the decoder knows before it makes a choice.
typedef struct {
    size_t previous; // the symbol before; TOKEN_UNKNOWN for a copy
    Position position;
    size_t slot, previous_slot; // in a fine stage: where this symbol starts, and the one before
                                // For each position of the question, with linking:
    const float *unused;        // 0, or down to -1 once a symbol that it names has been written
    const float *follows;       // up to 1 if the word before it named the previous symbol
} Step;
