#include "nn/lstm.h"

#include <string.h>

#include "nn/memo.h"

// From zero, the states after a start token and one word are as few as the words.
enum { REMEMBERED_STEPS = 2 };

// The running states are kept longest sequence first, so at each step those still going are the
// first rows, and one product serves them all.
typedef struct {
    Lstm layer;
    size_t size, steps;
    Sequences sequences;
    Direction direction;
    size_t *order;        // sequences by rank
    const float **inputs; // their share of the gates, by position; only for decoding
    Matrix *gates;        // by position, like the next three; decoding uses one row over and over
    float *previous_hidden, *previous_cell, *squashed_cell;
    LstmState first;
    LstmResult result;
} Run;

Lstm lstm_new(Weights *weights, const char *part, size_t inputs, size_t size) {
    Lstm layer;
    layer.input = linear_new(weights, part, inputs, 4 * size);
    layer.recurrent = weights_add(weights, part, "recurrent", size, 4 * size, WEIGHT_RECURRENT);
    return layer;
}

static int longer_first(const void *a, const void *b, void *context) {
    const Sequences *sequences = context;
    size_t i = *(const size_t *)a, j = *(const size_t *)b;
    size_t length_i = sequence_length(*sequences, i), length_j = sequence_length(*sequences, j);
    return (length_i != length_j ? length_i > length_j : i < j) ? -1 : 1;
}

static size_t still_going(const Run *run, size_t step) {
    size_t count = 0;
    while (count < run->sequences.count &&
           sequence_length(run->sequences, run->order[count]) > step)
        count++;
    return count;
}

static size_t position_of(const Run *run, size_t rank, size_t step) {
    const size_t *start = &run->sequences.starts[run->order[rank]];
    return run->direction == FORWARDS ? start[0] + step : start[1] - 1 - step;
}

static LstmCell cell_at(const Run *run, size_t position) {
    position = run->inputs ? 0 : position;
    return (LstmCell){run->size, matrix_row(run->gates, position),
                      run->previous_cell + position * run->size,
                      run->squashed_cell + position * run->size};
}

static inline void prefetch_floats(const float *from, size_t count) {
    for (size_t i = 0; i < count; i += CACHE_LINE_FLOATS)
        __builtin_prefetch(from + i);
}

// A batch outgrows the second cache, and the processor cannot foresee which sequence comes next.
[[gnu::always_inline]] static inline void prefetch_cell(const Run *run, size_t rank, size_t step,
                                                        const float *outputs) {
    size_t position = position_of(run, rank, step);
    LstmCell at = cell_at(run, position);
    prefetch_floats(at.gates, 4 * at.size);
    prefetch_floats(at.previous_cell, at.size);
    prefetch_floats(at.squashed_cell, at.size);
    prefetch_floats(outputs + position * at.size, at.size);
}

// A copy of the rows in rank order; zeros for null.
static float *by_rank(Tape *tape, const Run *run, const float *rows) {
    if (!rows)
        return arena_zeroed(&tape->arena, run->sequences.count * run->size, sizeof(float));
    float *ranked = tape_floats(tape, run->sequences.count * run->size);
    for (size_t rank = 0; rank < run->sequences.count; rank++)
        memcpy(ranked + rank * run->size, rows + run->order[rank] * run->size,
               run->size * sizeof(float));
    return ranked;
}

static void add_by_sequence(const Run *run, float *rows, const float *ranked) {
    for (size_t rank = 0; rank < run->sequences.count; rank++)
        kernels()->add_scaled(rows + run->order[rank] * run->size, ranked + rank * run->size,
                              run->size, 1);
}

static Matrix *state_matrix(Tape *tape, const Run *run, const float *ranked) {
    Matrix *state = matrix_new(tape, run->sequences.count, run->size);
    for (size_t rank = 0; rank < run->sequences.count; rank++)
        memcpy(matrix_row(state, run->order[rank]), ranked + rank * run->size,
               run->size * sizeof(float));
    return state;
}

static void lstm_backward(Tape *tape, void *saved) {
    const Run *run = saved;
    const Kernels *kernel = kernels();
    size_t size = run->size, width = 4 * size;
    const float *d_outputs = gradient_of(tape, run->result.outputs);
    float *d_hidden = by_rank(tape, run, run->result.last.hidden->gradient);
    float *d_cell = by_rank(tape, run, run->result.last.cell->gradient);
    float *d_gates = tape_floats(tape, run->sequences.count * width);

    for (size_t step = run->steps; step-- > 0;) {
        size_t going = still_going(run, step);
        for (size_t rank = 0; rank < going; rank++) {
            size_t position = position_of(run, rank, step);
            LstmCell at = cell_at(run, position);
            if (rank + 1 < going)
                prefetch_cell(run, rank + 1, step, d_outputs);
            kernel->lstm_backward(&at, d_hidden + rank * size, d_outputs + position * size,
                                  d_cell + rank * size);
            memcpy(d_gates + rank * width, at.gates, width * sizeof(float));
        }
        if (step > 0 || run->first.hidden)
            kernel->multiply(d_hidden, view_of(d_gates, going, width),
                             run->layer.recurrent->transposed_panels, size, false);
    }

    give_gradient(run->gates, run->gates->values); // the kernel has replaced the one by the other
    tape->product(weight_gradient(tape, run->layer.recurrent),
                  transposed(view_of(run->previous_hidden, run->gates->rows, size)),
                  matrix_view(run->gates), true, &tape->scratch);
    if (run->first.hidden) {
        add_by_sequence(run, gradient_of(tape, run->first.hidden), d_hidden);
        add_by_sequence(run, gradient_of(tape, run->first.cell), d_cell);
    }
}

static void find_recurrent_share(Tape *tape, const Run *run, size_t step, Matrix *hidden,
                                 float *share) {
    Weight *weight = run->layer.recurrent;
    size_t width = weight->columns;
    if (run->first.hidden || step > (run->inputs ? REMEMBERED_STEPS : 0)) {
        kernels()->multiply(share, matrix_view(hidden), weight->panels, width, false);
    } else if (step > 0) {
        const float **rows = remembered_linear(tape, (Linear){weight, nullptr}, hidden);
        for (size_t r = 0; r < hidden->rows; r++)
            memcpy(share + r * width, rows[r], width * sizeof(float));
    } else {
        memset(share, 0, hidden->rows * width * sizeof(float));
    }
}

static void lstm_forward(Tape *tape, Run *run) {
    const Kernels *kernel = kernels();
    size_t size = run->size, width = 4 * size;
    float *hidden = by_rank(tape, run, run->first.hidden ? run->first.hidden->values : nullptr);
    float *cell = by_rank(tape, run, run->first.cell ? run->first.cell->values : nullptr);
    float *recurrent = tape_floats(tape, run->sequences.count * width);

    for (size_t step = 0; step < run->steps; step++) {
        size_t going = still_going(run, step);
        find_recurrent_share(tape, run, step, &(Matrix){going, size, .values = hidden}, recurrent);
        for (size_t rank = 0; rank < going; rank++) {
            size_t position = position_of(run, rank, step);
            float *own = hidden + rank * size;
            if (tape_is_training(tape) && rank + 1 < going)
                prefetch_cell(run, rank + 1, step, run->result.outputs->values);
            if (tape_is_training(tape))
                memcpy(run->previous_hidden + position * size, own, size * sizeof(float));
            LstmCell at = cell_at(run, position);
            kernel->lstm_forward(&at, run->inputs ? run->inputs[position] : at.gates,
                                 recurrent + rank * width, cell + rank * size, own);
            memcpy(matrix_row(run->result.outputs, position), own, size * sizeof(float));
        }
    }
    run->result.last = (LstmState){state_matrix(tape, run, hidden), state_matrix(tape, run, cell)};
}

LstmResult lstm(Tape *tape, Lstm layer, Matrix *x, Sequences sequences, LstmState first,
                Direction direction) {
    bool trains = tape_is_training(tape);
    size_t size = layer.recurrent->rows, kept = trains ? x->rows : 1;
    Run run = {.layer = layer,
               .size = size,
               .sequences = sequences,
               .direction = direction,
               .order = tape_sizes(tape, sequences.count),
               .inputs = trains ? nullptr : remembered_linear(tape, layer.input, x),
               .gates = trains ? linear(tape, layer.input, x) : matrix_new(tape, 1, 4 * size),
               .previous_hidden = tape_floats(tape, kept * size),
               .previous_cell = tape_floats(tape, kept * size),
               .squashed_cell = tape_floats(tape, kept * size),
               .first = first,
               .result.outputs = matrix_new(tape, x->rows, size)};
    for (size_t i = 0; i < sequences.count; i++) {
        run.order[i] = i;
        run.steps = max_size(run.steps, sequence_length(sequences, i));
    }
    qsort_r(run.order, sequences.count, sizeof *run.order, longer_first, &sequences);
    lstm_forward(tape, &run);
    tape_record(tape, lstm_backward, &run, sizeof run);
    return run.result;
}

LstmResult bilstm(Tape *tape, Lstm backwards, Lstm forwards, Matrix *x, Sequences sequences) {
    LstmResult both = lstm(tape, backwards, x, sequences, (LstmState){}, BACKWARDS);
    LstmResult other = lstm(tape, forwards, x, sequences, (LstmState){}, FORWARDS);
    both.outputs = concatenate(tape, both.outputs, other.outputs);
    both.last.hidden = concatenate(tape, both.last.hidden, other.last.hidden);
    both.last.cell = concatenate(tape, both.last.cell, other.last.cell);
    return both;
}

LstmState lstm_step(Tape *tape, Lstm layer, Matrix *x, LstmState before, const size_t *parents) {
    size_t size = layer.recurrent->rows, count = 0;
    size_t *used = tape_sizes(tape, x->rows),
           *places = arena_zeroed(&tape->arena, before.hidden->rows, sizeof *places); // from 1
    for (size_t r = 0; r < x->rows; r++)
        if (!places[parents[r]]) {
            used[count++] = parents[r];
            places[parents[r]] = count;
        }
    Matrix *recurrent = matrix_new(tape, count, 4 * size);
    kernels()->multiply(recurrent->values, matrix_view(gather(tape, before.hidden, used, count)),
                        layer.recurrent->panels, recurrent->columns, false);
    const float **inputs = remembered_linear(tape, layer.input, x);
    LstmState after = {matrix_new(tape, x->rows, size),
                       gather(tape, before.cell, parents, x->rows)};
    LstmCell at = {size, tape_floats(tape, 4 * size), tape_floats(tape, size),
                   tape_floats(tape, size)};
    for (size_t r = 0; r < x->rows; r++)
        kernels()->lstm_forward(&at, inputs[r], matrix_row(recurrent, places[parents[r]] - 1),
                                matrix_row(after.cell, r), matrix_row(after.hidden, r));
    return after;
}
