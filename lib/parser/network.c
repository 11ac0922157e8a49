#include "parser/network.h"

// A weight's name starts with its part, which is what `transfer` goes by.
Network network_new(const Settings *settings, const Vocabulary *vocabulary, size_t vector_size) {
    Network network = {};
    Weights *weights = &network.weights;
    size_t embedding = settings->embedding, hidden = settings->hidden;
    size_t direction = settings->bidirectional ? hidden / 2 : hidden;
    size_t words = vocabulary_size(vocabulary, WORDS),
           symbols = vocabulary_size(vocabulary, SYMBOLS);
    bool is_frozen = settings->frozen_vectors && vector_size;
    size_t inputs = is_frozen ? vector_size : embedding,
           contexts = stage_relevance(settings) > 0 ? 2 : 1;
    if (!is_frozen)
        network.embeddings[WORDS] =
            weights_add(weights, "words", "table", words, embedding, WEIGHT_TABLE);
    network.embeddings[SYMBOLS] =
        weights_add(weights, "symbols", "table", symbols, embedding, WEIGHT_TABLE);
    network.encoder = lstm_new(weights, "encoder", inputs, direction);
    network.decoder = lstm_new(weights, "decoder", embedding, hidden);
    network.combine = linear_new(weights, "attention", (1 + contexts) * hidden, hidden);
    network.combine.matrix->parts = 1 + contexts;
    network.output = settings->linking ? linear_new(weights, "attention.output", hidden, embedding)
                                       : linear_new(weights, "output", hidden, symbols);
    if (settings->bidirectional)
        network.forward_encoder = lstm_new(weights, "encoder.forward", inputs, direction);
    if (settings->packing) {
        network.parents =
            weights_add(weights, "symbols", "parents", symbols, embedding, WEIGHT_TABLE);
        network.arguments =
            weights_add(weights, "decoder", "arguments", ARGUMENT_ROWS, embedding, WEIGHT_TABLE);
    }
    if (settings->linking) {
        network.pointer = linear_new(weights, "attention.pointer", hidden, hidden);
        network.hint_gates = linear_new(weights, "attention.hints", hidden, 2 * HINTS);
        network.evidence_gates = linear_new(weights, "attention.evidence", hidden, EVIDENCE_KINDS);
    }
    if (vector_size && !is_frozen)
        network.projection = linear_new(weights, "encoder.vectors", vector_size, embedding);
    if (settings->stage == FINE) {
        network.embeddings[SKETCHES] =
            weights_add(weights, "symbols.sketch", "table", vocabulary_size(vocabulary, SKETCHES),
                        embedding, WEIGHT_TABLE);
        network.sketch_encoders[0] = lstm_new(weights, "encoder.sketch", embedding, embedding / 2);
        network.sketch_encoders[1] =
            lstm_new(weights, "encoder.sketch.forward", embedding, embedding / 2);
    }
    if (stage_discriminator(settings) != 0)
        network.discriminator = discriminator_new(weights, "encoder.discriminator", hidden);
    return network;
}

void network_randomise(Network *network, uint64_t seed, double range) {
    for (size_t i = 0; i < network->weights.list.count; i++) {
        Weight *weight = network->weights.list.items[i];
        // With linking, logits are products of embeddings, which therefore start larger.
        bool embeds = (weight->use == WEIGHT_TABLE && weight->rows > 1) ||
                      weight == network->projection.matrix;
        weight_randomise(weight, seed, network->pointer.matrix && embeds ? 3 * range : range);
    }
    // The gates start open, so that links count from the first update.
    Weight *gates[] = {network->hint_gates.bias, network->evidence_gates.bias};
    for (size_t g = 0; g < LENGTH(gates); g++)
        for (size_t i = 0; gates[g] && i < gates[g]->columns; i++)
            gates[g]->values[i] += 1;
}
