#include "nn/evidence.h"

#include <string.h>

#include "nn/loss.h"

typedef struct {
    Matrix *logits, *gates, *result;
    size_t unknown;
    Pairs weights;
    const Choices *choices;
} Saved;

static float gated(const float *gates, const Link *link) {
    float total = 0;
    for (size_t k = 0; k < EVIDENCE_KINDS; k++)
        total += EVIDENCE_SCALE * gates[k] * link->evidence[k];
    return total;
}

static void row_backward(Tape *tape, const Saved *saved, size_t sequence, size_t query) {
    size_t symbols = saved->logits->columns, row = pair_row(saved->weights, sequence, query);
    const float *dy = gradient_of(tape, saved->result) + query * saved->result->columns;
    const float *weights = saved->weights.numbers->values + row,
                *gates = matrix_row(saved->gates, query);
    float *d_logits = matrix_row(saved->logits, query); // in their place, as they are the largest
    float *d_weights = gradient_of(tape, saved->weights.numbers) + row;
    float *d_gates = gradient_of(tape, saved->gates) + query * saved->gates->columns;
    // What is not on offer has no probability, and so no gradient.
    memcpy(d_logits, dy, symbols * sizeof *dy);
    for (size_t copy = symbols; copy < saved->result->columns; copy++)
        d_logits[saved->unknown] += dy[copy];
    const Choices *choices = &saved->choices[sequence];
    for (size_t i = 0; i < choices->link_count; i++) {
        const Link *link = &choices->links[i];
        d_weights[link->position] += dy[link->choice] * gated(gates, link);
        for (size_t k = 0; k < EVIDENCE_KINDS; k++)
            d_gates[k] +=
                EVIDENCE_SCALE * dy[link->choice] * weights[link->position] * link->evidence[k];
    }
}

static void row_forward(Tape *, const Saved *saved, size_t sequence, size_t query) {
    size_t symbols = saved->logits->columns;
    const Choices *choices = &saved->choices[sequence];
    const float *logits = matrix_row(saved->logits, query),
                *gates = matrix_row(saved->gates, query);
    const float *weights =
        saved->weights.numbers->values + pair_row(saved->weights, sequence, query);
    float *y = matrix_row(saved->result, query);
    for (size_t i = 0; i < saved->result->columns; i++)
        y[i] = i < symbols && choices->offered[i] ? logits[i] : NOT_OFFERED;
    for (size_t i = 0; i < choices->link_count; i++) {
        const Link *link = &choices->links[i];
        if (link->choice >= symbols && y[link->choice] == NOT_OFFERED)
            y[link->choice] = logits[saved->unknown];
        y[link->choice] += weights[link->position] * gated(gates, link);
    }
}

static void each_row(Tape *tape, const Saved *saved,
                     void pass(Tape *, const Saved *, size_t, size_t)) {
    Sequences queries = saved->weights.queries;
    for (size_t i = 0; i < queries.count; i++)
        for (size_t query = queries.starts[i]; query < queries.starts[i + 1]; query++)
            pass(tape, saved, i, query);
}

static void add_evidence_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    each_row(tape, saved, row_backward);
    give_gradient(saved->logits, saved->logits->values);
}

Matrix *add_evidence(Tape *tape, Matrix *logits, size_t unknown, Pairs weights, Matrix *gates,
                     const Choices *choices) {
    size_t longest = 0;
    for (size_t i = 0; i < weights.memory.count; i++)
        longest = max_size(longest, sequence_length(weights.memory, i));
    Saved saved = {logits,  gates,   matrix_new(tape, logits->rows, logits->columns + longest),
                   unknown, weights, choices};
    each_row(tape, &saved, row_forward);
    tape_record(tape, add_evidence_backward, &saved, sizeof saved);
    return saved.result;
}
