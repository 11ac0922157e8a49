// The parser: an LSTM encoder and decoder with attention. docs/models.md gives the formulas.
#pragma once

#include "entity/lexicon.h"
#include "form/spacing.h"
#include "nn/lstm.h"
#include "parser/settings.h"
#include "parser/vocabulary.h"

typedef struct {
    Settings settings;
    Vocabulary vocabulary;
    Lexicon lexicon; // empty unless the training examples were anonymised
    Spacing spacing;
    size_t longest_form; // in training; it bounds the search

    Weights weights;
    Weight *embeddings[SIDES];
    Lstm encoder, decoder;
    Linear combine, output;
} Model;

// Token ids, without the start and the end.
typedef struct {
    const size_t *ids;
    size_t count;
} Tokens;

typedef struct {
    Tokens question, form;
} Example;

// Questions as the decoder sees them.
typedef struct {
    Matrix *memory;
    Sequences sequences;
    LstmState last;
} Encoding;

// Takes the vocabulary. The weights are zero.
Model *model_new(Settings settings, Vocabulary vocabulary);
void model_randomise(Model *model, uint64_t seed);
void model_free(Model *model);

// Cuts and numbers a question or a form. The ids live in the arena.
Tokens model_tokens(const Model *model, Side side, const char *text, Place place, Arena *arena);

Encoding model_encode(const Model *model, Tape *tape, const Example *examples, size_t count);

// Runs the decoder over `previous`, cut into `steps`, and moves `state` on.
Matrix *model_advance(const Model *model, Tape *tape, const size_t *previous, Sequences steps,
                      LstmState *state);

// The next symbol's logits for each decoder output. `owners` groups the outputs by question.
Matrix *model_logits(const Model *model, Tape *tape, const Encoding *encoding, Matrix *outputs,
                     Sequences owners);

// Adds scale times the negative log-likelihood of the forms to the tape's loss.
void model_loss(const Model *model, Tape *tape, const Example *examples, size_t count,
                double scale);
