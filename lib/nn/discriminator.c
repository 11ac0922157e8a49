#include "nn/discriminator.h"

#include "nn/attention.h"
#include "nn/loss.h"

Discriminator discriminator_new(Weights *weights, const char *part, size_t size) {
    Discriminator layer;
    layer.query = weights_add(weights, part, "query", 1, size, WEIGHT_TABLE);
    layer.output = linear_new(weights, part, size, 1);
    return layer;
}

void discriminate(Tape *tape, Discriminator layer, Matrix *states, Sequences sequences,
                  const size_t *classes, double scale, bool reversed) {
    size_t count = sequences.count;
    if (reversed)
        states = reverse_gradient(tape, states);
    Matrix *queries = gather(tape, weight_matrix(tape, layer.query),
                             arena_zeroed(&tape->arena, count, sizeof(size_t)), count);
    Pairs scores = pair_scores(tape, queries, single_rows(tape, count), states, sequences);
    Matrix *pooled = matrix_zeroed(tape, count, states->columns);
    add_attended(tape, pooled, pair_softmax(tape, scores), states);

    // The sigmoid of x is the softmax of 0 and x.
    Matrix *zeros = matrix_zeroed(tape, count, 1);
    cross_entropy(tape, concatenate(tape, zeros, linear(tape, layer.output, pooled)), classes, 0,
                  scale);
}
