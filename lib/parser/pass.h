// Running one network over some examples.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

typedef struct {
    const Model *model;
    const Network *network;
    Tied symbols;

    // Once the questions are encoded:
    Sequences positions;
    Matrix *words, *memory; // embeddings, and the encoder's states
    // The memory through the combining layer, for each attention. A weighted sum commutes with
    // that layer, and questions have fewer words than forms and beams have steps.
    Matrix *projected[2];
    LstmState last;
    const Example *examples;
    Choices *choices;
    Sequences sketches; // in a fine stage
    Matrix *sketch_states;

    Pairs attention, focused; // the weights of the last steps decoded
} Pass;

// Makes the symbols' embeddings. A search does this once.
Pass pass_start(const Model *model, const Network *network, Tape *tape);

// The questions alone.
void pass_read(Pass *pass, Tape *tape, const Example *examples, size_t count);

// The questions, and any sketches.
void pass_encode(Pass *pass, Tape *tape, const Example *examples, size_t count);

// Prepares an encoded pass for many calls of pass_step.
void pass_pack(Pass *pass, Tape *tape);

// Runs the decoder over each question's steps. Returns the logits of each step's choices.
Matrix *pass_decode(Pass *pass, Tape *tape, const Step *steps, Sequences forms);

// The same for steps side by side, which `owners` groups by question. Each goes on from its parent
// among the last call's steps, or at first among the questions.
Matrix *pass_step(Pass *pass, Tape *tape, const Step *steps, const size_t *parents,
                  Sequences owners);

// Encodes the examples and follows their forms. Returns the logits of each step, and its choice.
Matrix *pass_follow(Pass *pass, Tape *tape, const Example *examples, size_t count,
                    size_t **targets);

// Adds scale times the cross-entropy of the forms, and any discriminator's, to the tape's loss.
void network_loss(const Model *model, const Network *network, Tape *tape, const Example *examples,
                  size_t count, double scale);
