#include "nn/attention.h"

typedef struct {
    Matrix *queries, *memory, *contexts;
    Sequences query_sequences, memory_sequences;
    float **weights; // for each sequence, queries x memory rows
} Saved;

static View rows_of(const float *matrix, size_t width, Sequences sequences, size_t which) {
    return view_of(matrix + sequences.starts[which] * width, sequence_length(sequences, which),
                   width);
}

// With S = Q M', P = softmax(S) and C = P M:
// dP = dC M', dQ = dS M, and dM = P' dC + dS' Q.
static void attention_backward(Tape *tape, void *data) {
    const Saved *saved = data;
    size_t width = saved->memory->columns;
    for (size_t i = 0; i < saved->query_sequences.count; i++) {
        View queries = rows_of(saved->queries->values, width, saved->query_sequences, i);
        View memory = rows_of(saved->memory->values, width, saved->memory_sequences, i);
        View d_contexts =
            rows_of(gradient_of(tape, saved->contexts), width, saved->query_sequences, i);
        View weights = view_of(saved->weights[i], queries.rows, memory.rows);
        float *d_queries =
            gradient_of(tape, saved->queries) + saved->query_sequences.starts[i] * width;
        float *d_memory =
            gradient_of(tape, saved->memory) + saved->memory_sequences.starts[i] * width;
        float *scores = tape_floats(tape, queries.rows * memory.rows);
        View d_scores = view_of(scores, queries.rows, memory.rows);

        kernel_product(scores, d_contexts, transposed(memory), false, &tape->scratch);
        for (size_t r = 0; r < queries.rows; r++)
            kernels()->softmax_backward(scores + r * memory.rows, weights.data + r * memory.rows,
                                        memory.rows);
        kernel_product(d_queries, d_scores, memory, true, &tape->scratch);
        kernel_product(d_memory, transposed(weights), d_contexts, true, &tape->scratch);
        kernel_product(d_memory, transposed(d_scores), queries, true, &tape->scratch);
    }
}

Matrix *attention(Tape *tape, Matrix *queries, Sequences query_sequences, Matrix *memory,
                  Sequences memory_sequences) {
    size_t width = memory->columns;
    Saved saved = {queries,
                   memory,
                   matrix_new(tape, queries->rows, width),
                   query_sequences,
                   memory_sequences,
                   arena_allocate(&tape->arena, query_sequences.count, sizeof(float *))};
    for (size_t i = 0; i < query_sequences.count; i++) {
        View asking = rows_of(queries->values, width, query_sequences, i);
        View known = rows_of(memory->values, width, memory_sequences, i);
        float *weights = saved.weights[i] = tape_floats(tape, asking.rows * known.rows);
        if (!asking.rows)
            continue;
        kernel_product(weights, asking, transposed(known), false, &tape->scratch);
        for (float *row = weights; row < weights + asking.rows * known.rows; row += known.rows)
            kernels()->softmax_forward(row, row, known.rows);
        kernel_product(matrix_row(saved.contexts, query_sequences.starts[i]),
                       view_of(weights, asking.rows, known.rows), known, false, &tape->scratch);
    }
    tape_record(tape, attention_backward, &saved, sizeof saved);
    return saved.contexts;
}
