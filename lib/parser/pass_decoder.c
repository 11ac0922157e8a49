#include "parser/pass.h"

// What the sketch had of the previous symbol comes from the sketch's encoder, and what filled a
// blank from its embedding. A packed symbol can have both.
static Matrix *guided_inputs(const Pass *pass, Tape *tape, const Step *steps, Sequences owners) {
    size_t rows = owners.starts[owners.count], states = 0, embeddings = 0;
    Term *from_sketch = tape_terms(tape, rows), *from_table = tape_terms(tape, rows);
    for (size_t i = 0, row = 0; i < owners.count; i++) {
        for (; row < owners.starts[i + 1]; row++) {
            const Slot *slots = pass->examples[i].outline.slots, *kept = nullptr;
            bool fills = !steps[row].slot;
            for (size_t s = steps[row].previous_slot; s < steps[row].slot; s++) {
                kept = slots[s].piece ? &slots[s] : kept;
                fills |= !slots[s].piece;
            }
            if (kept)
                from_sketch[states++] = (Term){row, pass->sketches.starts[i] + kept->origin, 1};
            if (fills)
                from_table[embeddings++] = (Term){row, steps[row].previous, 1};
        }
    }
    Matrix *filled = weighted_sums(tape, pass->symbols.table, rows, from_table, embeddings);
    return sum(tape, filled, weighted_sums(tape, pass->sketch_states, rows, from_sketch, states));
}

static Matrix *decoder_inputs(const Pass *pass, Tape *tape, const Step *steps, Sequences owners) {
    size_t count = owners.starts[owners.count];
    size_t *previous = tape_sizes(tape, count), *parents = tape_sizes(tape, count),
           *arguments = tape_sizes(tape, count);
    for (size_t i = 0; i < count; i++) {
        previous[i] = steps[i].previous;
        parents[i] = steps[i].position.parent;
        arguments[i] = min_size(steps[i].position.argument, ARGUMENT_ROWS - 1);
    }
    const Network *network = pass->network;
    Matrix *inputs = pass->sketch_states ? guided_inputs(pass, tape, steps, owners)
                                         : gather(tape, pass->symbols.table, previous, count);
    if (network->parents) {
        inputs =
            sum(tape, inputs, gather(tape, weight_matrix(tape, network->parents), parents, count));
        inputs = sum(tape, inputs,
                     gather(tape, weight_matrix(tape, network->arguments), arguments, count));
    }
    return dropout(tape, inputs, pass->model->settings.dropout);
}

// `gates` is null without linking.
static Pairs attention_scores(const Pass *pass, Tape *tape, Matrix *queries, const Step *steps,
                              Sequences owners, Matrix *gates, size_t head) {
    Pairs scores = pair_scores(tape, queries, owners, pass->memory, pass->positions);
    for (size_t hint = 0; gates && hint < HINTS; hint++) {
        const float **rows = arena_allocate(&tape->arena, queries->rows, sizeof *rows);
        for (size_t i = 0; i < queries->rows; i++)
            rows[i] = hint == UNUSED_HINT ? steps[i].unused : steps[i].follows;
        add_hints(tape, scores, rows, gates, head * HINTS + hint);
    }
    return scores;
}

static Matrix *combined(Pass *pass, Tape *tape, Matrix *states, Pairs scores) {
    Matrix *sums = linear(tape, linear_part(tape, pass->network->combine, 0), states);
    pass->attention = pair_softmax(tape, scores);
    add_attended(tape, sums, pass->attention, pass->projected[0]);
    if (stage_relevance(&pass->model->settings) == 0)
        return sums;
    const float **factors = arena_allocate(&tape->arena, pass->positions.count, sizeof *factors);
    for (size_t i = 0; i < pass->positions.count; i++)
        factors[i] = pass->examples[i].focus;
    pass->focused = pair_softmax(tape, scale_pairs(tape, scores, factors));
    add_attended(tape, sums, pass->focused, pass->projected[1]);
    return sums;
}

static void follow_sketches(const Pass *pass, Matrix *logits, const Step *steps, Sequences owners) {
    for (size_t i = 0, row = 0; i < owners.count; i++)
        for (; row < owners.starts[i + 1]; row++)
            guide_offer(&pass->model->guide, &pass->examples[i].outline, steps[row].slot,
                        steps[row].position, matrix_row(logits, row));
}

static Matrix *logits_of(Pass *pass, Tape *tape, Matrix *states, const Step *steps,
                         Sequences owners) {
    const Settings *settings = &pass->model->settings;
    const Network *network = pass->network;
    if (settings->linking)
        states = dropout(tape, states, settings->dropout / 2);

    Matrix *gates = settings->linking ? linear(tape, network->hint_gates, states) : nullptr;
    Pairs scores = attention_scores(pass, tape, states, steps, owners, gates, 0);
    Matrix *attended = tanh_layer(tape, combined(pass, tape, states, scores));
    attended = dropout(tape, attended, settings->dropout);
    Matrix *outputs = linear(tape, network->output, attended);
    if (settings->stage == FINE)
        follow_sketches(pass, outputs, steps, owners);
    if (!settings->linking)
        return outputs;

    Pairs pointed =
        pair_softmax(tape, attention_scores(pass, tape, linear(tape, network->pointer, attended),
                                            steps, owners, gates, 1));

    add_attended(tape, outputs, pointed, pass->words);
    return add_evidence(tape, tied_linear(tape, pass->symbols, outputs), TOKEN_UNKNOWN, pointed,
                        linear(tape, network->evidence_gates, attended), pass->choices);
}

Matrix *pass_decode(Pass *pass, Tape *tape, const Step *steps, Sequences forms) {
    Matrix *inputs = decoder_inputs(pass, tape, steps, forms);
    LstmResult written = lstm(tape, pass->network->decoder, inputs, forms, pass->last, FORWARDS);
    return logits_of(pass, tape, written.outputs, steps, forms);
}

Matrix *pass_step(Pass *pass, Tape *tape, const Step *steps, const size_t *parents,
                  Sequences owners) {
    Matrix *inputs = decoder_inputs(pass, tape, steps, owners);
    pass->last = lstm_step(tape, pass->network->decoder, inputs, pass->last, parents);
    return logits_of(pass, tape, pass->last.hidden, steps, owners);
}
