// Looking inside a model's first network. The results live on the tape.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

// A row of weights for each symbol, and a column for each word and the marks before and after.
typedef struct {
    Texts words, symbols;
    const float *weights;
    const float *relevance_weights; // Null without relevance attention
} Attention;

// While it writes the example's form. The caller fills in the words and symbols.
Attention attention_of(const Model *model, Tape *tape, const Example *example);

// For each question, the mean of the encoder's states.
Matrix *pooled_states(const Model *model, Tape *tape, const Example *questions, size_t count);

// As a map, for a field of an example.
Value attention_value(Record *owner, Attention attention);
