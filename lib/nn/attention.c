#include "nn/attention.h"

typedef struct {
    Pairs pairs;
    Matrix *by_query, *by_position, *result;
    const float *const *hints;
    size_t gate;
} Saved;

#define EACH_QUERY(pairs, sequence, query)                                                         \
    for (size_t sequence = 0, (query) = 0; (sequence) < (pairs).queries.count; (sequence)++)       \
        for (; (query) < (pairs).queries.starts[(sequence) + 1]; (query)++)

static View rows_of(const float *matrix, size_t width, Sequences sequences, size_t which) {
    return view_of(matrix + sequences.starts[which] * width, sequence_length(sequences, which),
                   width);
}

static View block_of(const float *numbers, Pairs pairs, size_t which) {
    return view_of(numbers + pairs.starts[which], sequence_length(pairs.queries, which),
                   sequence_length(pairs.memory, which));
}

static View memory_view(const Matrix *memory, Sequences sequences, size_t which) {
    return rows_of(memory->values, memory->columns, sequences, which);
}

void pack_memory(Tape *tape, Matrix *memory, Sequences sequences) {
    memory->panels = arena_allocate(&tape->arena, sequences.count, sizeof(float *));
    for (size_t i = 0; i < sequences.count; i++) {
        View view = memory_view(memory, sequences, i);
        memory->panels[i] = tape_floats(tape, packed_floats(view.rows, view.columns));
        kernels()->pack(memory->panels[i], view);
    }
}

// The three products of a sequence's queries Q, memory M and pairs P. Each layer below is one of
// them going forward, and the other two going back.
static void make_pairs(Pairs pairs, float *p, const float *q, const Matrix *m, bool add) {
    for (size_t i = 0; i < pairs.queries.count; i++) // P = Q M'
        if (sequence_length(pairs.queries, i))
            kernels()->row_products(p + pairs.starts[i], rows_of(q, m->columns, pairs.queries, i),
                                    memory_view(m, pairs.memory, i), add);
}

static void make_queries(Tape *tape, Pairs pairs, float *q, const float *p, const Matrix *m) {
    for (size_t i = 0; i < pairs.queries.count; i++) { // Q += P M
        float *own = q + pairs.queries.starts[i] * m->columns;
        View block = block_of(p, pairs, i);
        if (block.rows && m->panels)
            kernels()->multiply(own, block, m->panels[i], m->columns, true);
        else if (block.rows)
            kernel_product(own, block, memory_view(m, pairs.memory, i), true, &tape->scratch);
    }
}

static void add_memory(Tape *tape, Pairs pairs, float *m, const float *p, const float *q,
                       size_t width) {
    for (size_t i = 0; i < pairs.queries.count; i++) // M += P' Q
        kernel_product(m + pairs.memory.starts[i] * width, transposed(block_of(p, pairs, i)),
                       rows_of(q, width, pairs.queries, i), true, &tape->scratch);
}

static void pair_scores_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    Matrix *queries = saved->by_query, *memory = saved->by_position;
    const float *d_scores = gradient_of(tape, saved->pairs.numbers);
    make_queries(tape, saved->pairs, gradient_of(tape, queries), d_scores, memory);
    add_memory(tape, saved->pairs, gradient_of(tape, memory), d_scores, queries->values,
               memory->columns);
}

Pairs pair_scores(Tape *tape, Matrix *queries, Sequences query_sequences, Matrix *memory,
                  Sequences memory_sequences) {
    Pairs pairs = {nullptr, query_sequences, memory_sequences,
                   tape_sizes(tape, query_sequences.count)};
    size_t total = 0;
    for (size_t i = 0; i < query_sequences.count; i++) {
        pairs.starts[i] = total;
        total += sequence_length(query_sequences, i) * sequence_length(memory_sequences, i);
    }
    pairs.numbers = matrix_new(tape, 1, total);
    make_pairs(pairs, pairs.numbers->values, queries->values, memory, false);
    tape_record(tape, pair_scores_backward,
                &(Saved){.pairs = pairs, .by_query = queries, .by_position = memory},
                sizeof(Saved));
    return pairs;
}

static void add_hints_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    const float *d_scores = gradient_of(tape, saved->pairs.numbers);
    float *d_gates = gradient_of(tape, saved->by_query) + saved->gate;
    EACH_QUERY (saved->pairs, i, query) {
        const float *row = d_scores + pair_row(saved->pairs, i, query);
        for (size_t j = 0; j < sequence_length(saved->pairs.memory, i); j++)
            d_gates[query * saved->by_query->columns] += row[j] * saved->hints[query][j];
    }
}

void add_hints(Tape *tape, Pairs scores, const float *const *hints, Matrix *gates, size_t gate) {
    EACH_QUERY (scores, i, query) {
        kernels()->add_scaled(scores.numbers->values + pair_row(scores, i, query), hints[query],
                              sequence_length(scores.memory, i), matrix_row(gates, query)[gate]);
    }
    tape_record(tape, add_hints_backward,
                &(Saved){.pairs = scores, .by_query = gates, .hints = hints, .gate = gate},
                sizeof(Saved));
}

// to += from * factors, which serves going back too.
static void add_scaled_pairs(Pairs pairs, float *to, const float *from,
                             const float *const *factors) {
    EACH_QUERY (pairs, i, query) {
        size_t row = pair_row(pairs, i, query);
        for (size_t j = 0; j < sequence_length(pairs.memory, i); j++)
            to[row + j] += from[row + j] * factors[i][j];
    }
}

static void scale_pairs_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    add_scaled_pairs(saved->pairs, gradient_of(tape, saved->pairs.numbers),
                     gradient_of(tape, saved->result), saved->hints);
}

Pairs scale_pairs(Tape *tape, Pairs scores, const float *const *factors) {
    Pairs scaled = scores;
    scaled.numbers = matrix_zeroed(tape, 1, scores.numbers->columns);
    add_scaled_pairs(scores, scaled.numbers->values, scores.numbers->values, factors);
    tape_record(tape, scale_pairs_backward,
                &(Saved){.pairs = scores, .result = scaled.numbers, .hints = factors},
                sizeof(Saved));
    return scaled;
}

static void pair_softmax_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    float *gradient = gradient_of(tape, saved->result);
    EACH_QUERY (saved->pairs, i, query) {
        size_t row = pair_row(saved->pairs, i, query);
        kernels()->softmax_backward(gradient + row, saved->result->values + row,
                                    sequence_length(saved->pairs.memory, i));
    }
    give_gradient(saved->pairs.numbers, gradient);
}

Pairs pair_softmax(Tape *tape, Pairs scores) {
    Pairs weights = scores;
    weights.numbers = matrix_new(tape, 1, scores.numbers->columns);
    EACH_QUERY (scores, i, query) {
        size_t row = pair_row(scores, i, query);
        kernels()->softmax_forward(weights.numbers->values + row, scores.numbers->values + row,
                                   sequence_length(scores.memory, i));
    }
    tape_record(tape, pair_softmax_backward, &(Saved){.pairs = scores, .result = weights.numbers},
                sizeof(Saved));
    return weights;
}

static void add_attended_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    Matrix *weights = saved->pairs.numbers, *memory = saved->by_position;
    const float *d_contexts = gradient_of(tape, saved->result);
    make_pairs(saved->pairs, gradient_of(tape, weights), d_contexts, memory, true);
    add_memory(tape, saved->pairs, gradient_of(tape, memory), weights->values, d_contexts,
               memory->columns);
}

void add_attended(Tape *tape, Matrix *sums, Pairs weights, Matrix *memory) {
    make_queries(tape, weights, sums->values, weights.numbers->values, memory);
    tape_record(tape, add_attended_backward,
                &(Saved){.pairs = weights, .by_position = memory, .result = sums}, sizeof(Saved));
}
