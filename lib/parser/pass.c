#include "parser/pass.h"

#include "nn/loss.h"
#include "parser/steps.h"

static Term *tape_terms(Tape *tape, size_t count) {
    return arena_allocate(&tape->arena, count, sizeof(Term));
}

static Matrix *projected(const Pass *pass, Tape *tape, Matrix vectors) {
    Matrix *input = arena_allocate(&tape->arena, 1, sizeof *input);
    *input = vectors;
    input->is_constant = true;
    return linear(tape, pass->network->projection, input);
}

// A symbol is its own row, which training sometimes drops, and the words of its name.
static Matrix *linked_symbols(const Pass *pass, Tape *tape, Matrix *own) {
    const Inventory *inventory = &pass->model->inventory;
    double dropout = tape_is_training(tape) ? pass->model->settings.symbol_dropout : 0;
    Term *kept = tape_terms(tape, own->rows);
    size_t count = 0;
    for (size_t id = 0; id < own->rows; id++)
        if (!inventory->spellings[id].name.count || dropout == 0 ||
            random_unit(&tape->random) >= dropout)
            kept[count++] = (Term){id, id, 1};
    Matrix *words = weight_matrix(tape, pass->network->embeddings[WORDS]);
    Matrix *table =
        sum(tape, weighted_sums(tape, own, own->rows, kept, count),
            weighted_sums(tape, words, own->rows, inventory->terms.items, inventory->terms.count));
    if (!pass->network->projection.matrix)
        return table;
    return sum(tape, table,
               projected(pass, tape,
                         (Matrix){.rows = own->rows,
                                  .columns = pass->model->vectors.size,
                                  .values = inventory->vectors}));
}

Pass pass_start(const Model *model, const Network *network, Tape *tape) {
    Pass pass = {.model = model, .network = network};
    pass.symbols.table = weight_matrix(tape, network->embeddings[SYMBOLS]);
    if (model->settings.linking)
        pass.symbols = tie(tape, linked_symbols(&pass, tape, pass.symbols.table));
    return pass;
}

static Matrix *embed(const Pass *pass, Tape *tape, Side side, const Example *examples) {
    size_t count = 0;
    for (size_t i = 0; i < pass->positions.count; i++)
        count += side == WORDS ? examples[i].words.count : examples[i].symbols.count;
    Term *all = tape_terms(tape, count), *next = all;
    for (size_t i = 0; i < pass->positions.count; i++) {
        Terms own = side == WORDS ? examples[i].words : examples[i].symbols;
        for (size_t t = 0; t < own.count; t++, next++) {
            *next = own.items[t];
            next->to += pass->positions.starts[i];
        }
    }
    Matrix *table =
        side == WORDS ? weight_matrix(tape, pass->network->embeddings[WORDS]) : pass->symbols.table;
    return weighted_sums(tape, table, pass->positions.starts[pass->positions.count], all, count);
}

static Matrix *word_vectors(const Pass *pass, Tape *tape, const Example *examples) {
    Matrix all = {.rows = pass->positions.starts[pass->positions.count],
                  .columns = pass->model->vectors.size};
    all.values = arena_zeroed(&tape->arena, matrix_size(&all), sizeof(float));
    for (size_t i = 0; i < pass->positions.count; i++)
        for (size_t at = 0; at < examples[i].positions; at++)
            if (examples[i].vectors[at])
                memcpy(matrix_row(&all, pass->positions.starts[i] + at), examples[i].vectors[at],
                       all.columns * sizeof(float));
    return projected(pass, tape, all);
}

void pass_encode(Pass *pass, Tape *tape, const Example *examples, size_t count) {
    const Settings *settings = &pass->model->settings;
    const Network *network = pass->network;
    size_t *starts = tape_sizes(tape, count + 1);
    starts[0] = 0;
    pass->positions = (Sequences){count, starts};
    pass->choices = arena_allocate(&tape->arena, count, sizeof(Choices));
    for (size_t i = 0; i < count; i++) {
        starts[i + 1] = starts[i] + examples[i].positions;
        pass->choices[i] = examples[i].choices;
    }
    Matrix *words = embed(pass, tape, WORDS, examples);
    if (settings->linking)
        words = sum(tape, words, embed(pass, tape, SYMBOLS, examples));
    if (network->projection.matrix)
        words = sum(tape, words, word_vectors(pass, tape, examples));
    pass->words = dropout(tape, words, settings->dropout);

    // Read backwards, the positions are the start, the reversed question, and the end.
    LstmResult read =
        lstm(tape, network->encoder, pass->words, pass->positions, (LstmState){0}, BACKWARDS);
    if (settings->bidirectional) {
        LstmResult other = lstm(tape, network->forward_encoder, pass->words, pass->positions,
                                (LstmState){0}, FORWARDS);
        read.outputs = concatenate(tape, read.outputs, other.outputs);
        read.last.hidden = concatenate(tape, read.last.hidden, other.last.hidden);
        read.last.cell = concatenate(tape, read.last.cell, other.last.cell);
        read.outputs = dropout(tape, read.outputs, settings->dropout / 2);
    }
    pass->memory = read.outputs;
    pass->last = read.last;
}

static Matrix *decoder_inputs(const Pass *pass, Tape *tape, const Step *steps, size_t count) {
    size_t *previous = tape_sizes(tape, count), *parents = tape_sizes(tape, count),
           *arguments = tape_sizes(tape, count);
    for (size_t i = 0; i < count; i++) {
        previous[i] = steps[i].previous;
        parents[i] = steps[i].position.parent;
        arguments[i] = min_size(steps[i].position.argument, ARGUMENT_ROWS - 1);
    }
    const Network *network = pass->network;
    Matrix *inputs = gather(tape, pass->symbols.table, previous, count);
    if (network->parents) {
        inputs =
            sum(tape, inputs, gather(tape, weight_matrix(tape, network->parents), parents, count));
        inputs = sum(tape, inputs,
                     gather(tape, weight_matrix(tape, network->arguments), arguments, count));
    }
    return dropout(tape, inputs, pass->model->settings.dropout);
}

// `gates` is NULL without linking.
static Pairs attention_head(const Pass *pass, Tape *tape, Matrix *queries, const Step *steps,
                            Sequences owners, Matrix *gates, size_t head) {
    Pairs scores = pair_scores(tape, queries, owners, pass->memory, pass->positions);
    for (size_t hint = 0; gates && hint < HINTS; hint++) {
        const float **rows = arena_allocate(&tape->arena, queries->rows, sizeof *rows);
        for (size_t i = 0; i < queries->rows; i++)
            rows[i] = hint == UNUSED_HINT ? steps[i].unused : steps[i].follows;
        add_hints(tape, scores, rows, gates, head * HINTS + hint);
    }
    return pair_softmax(tape, scores);
}

Matrix *pass_decode(const Pass *pass, Tape *tape, const Step *steps, Sequences runs,
                    Sequences owners, LstmState *state) {
    const Settings *settings = &pass->model->settings;
    const Network *network = pass->network;
    Matrix *inputs = decoder_inputs(pass, tape, steps, runs.starts[runs.count]);
    LstmResult written = lstm(tape, network->decoder, inputs, runs, *state, FORWARDS);
    *state = written.last;
    Matrix *states = written.outputs;
    if (settings->linking)
        states = dropout(tape, states, settings->dropout / 2);

    Matrix *gates = settings->linking ? linear(tape, network->hint_gates, states) : NULL;
    Matrix *contexts =
        attend(tape, attention_head(pass, tape, states, steps, owners, gates, 0), pass->memory);
    Matrix *attended =
        tanh_layer(tape, linear(tape, network->combine, concatenate(tape, states, contexts)));
    attended = dropout(tape, attended, settings->dropout);
    Matrix *outputs = linear(tape, network->output, attended);
    if (!settings->linking)
        return outputs;

    Pairs pointed = attention_head(pass, tape, linear(tape, network->pointer, attended), steps,
                                   owners, gates, 1);

    outputs = sum(tape, outputs, attend(tape, pointed, pass->words));
    return add_evidence(tape, tied_linear(tape, pass->symbols, outputs), TOKEN_UNKNOWN, pointed,
                        linear(tape, network->evidence_gates, attended), pass->choices);
}

void network_loss(const Model *model, const Network *network, Tape *tape, const Example *examples,
                  size_t count, double scale) {
    Sequences runs = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        runs.starts[i + 1] = runs.starts[i] + examples[i].form.count + 1;
    Step *steps = arena_allocate(&tape->arena, runs.starts[count], sizeof *steps);
    size_t *targets = tape_sizes(tape, runs.starts[count]);
    for (size_t i = 0, at = 0; i < count; i++) {
        steps[at] = first_step(&examples[i], &tape->arena);
        for (size_t k = 0; k < examples[i].form.count; k++, at++) {
            targets[at] = examples[i].form.ids[k];
            steps[at + 1] = next_step(model, &examples[i], steps[at], targets[at], &tape->arena);
        }
        targets[at++] = TOKEN_END;
    }
    Pass pass = pass_start(model, network, tape);
    pass_encode(&pass, tape, examples, count);
    Matrix *logits = pass_decode(&pass, tape, steps, runs, runs, &pass.last);
    cross_entropy(tape, logits, targets, model->settings.label_smoothing, scale);
}
