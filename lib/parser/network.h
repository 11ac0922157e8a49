// The weights of one LSTM encoder and decoder with attention. docs/models.md gives the formulas.
#pragma once

#include "nn/discriminator.h"
#include "nn/evidence.h"
#include "nn/lstm.h"
#include "parser/settings.h"
#include "parser/vocabulary.h"

enum { ARGUMENT_ROWS = 8 };

// The gates on what attention is told of the question, for each of the two heads.
enum { UNUSED_HINT, FOLLOWS_HINT, HINTS };

// Parts that the settings leave out are zeroed.
typedef struct {
    Weights weights;
    Weight *embeddings[SIDES];
    Lstm encoder, decoder;
    Linear combine, output;

    Lstm forward_encoder;        // bidirectional
    Weight *parents, *arguments; // packing: where in the brackets the decoder is
    Linear projection;           // linking: of word vectors
    Linear pointer, hint_gates, evidence_gates;
    Lstm sketch_encoders[2]; // fine: backwards, then forwards
    Discriminator discriminator;
} Network;

// The weights are added, but not yet allocated.
Network network_new(const Settings *settings, const Vocabulary *vocabulary, size_t vector_size);

void network_randomise(Network *network, uint64_t seed, double range);
