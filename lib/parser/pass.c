#include "parser/pass.h"

#include "nn/loss.h"
#include "parser/steps.h"

static Term *tape_terms(Tape *tape, size_t count) {
    return arena_allocate(&tape->arena, count, sizeof(Term));
}

static Matrix *constant(Tape *tape, size_t rows, size_t columns, float *values) {
    Matrix *matrix = arena_allocate(&tape->arena, 1, sizeof *matrix);
    *matrix = (Matrix){.rows = rows, .columns = columns, .values = values, .is_constant = true};
    return matrix;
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
               linear(tape, pass->network->projection,
                      constant(tape, own->rows, pass->model->vectors.size, inventory->vectors)));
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
    size_t rows = pass->positions.starts[pass->positions.count], size = pass->model->vectors.size;
    Matrix *all =
        constant(tape, rows, size, arena_zeroed(&tape->arena, rows * size, sizeof(float)));
    for (size_t i = 0; i < pass->positions.count; i++)
        for (size_t at = 0; at < examples[i].positions; at++)
            if (examples[i].vectors[at])
                memcpy(matrix_row(all, pass->positions.starts[i] + at), examples[i].vectors[at],
                       size * sizeof(float));
    return all;
}

void pass_read(Pass *pass, Tape *tape, const Example *examples, size_t count) {
    const Settings *settings = &pass->model->settings;
    const Network *network = pass->network;
    pass->examples = examples;
    pass->positions = sequences_new(tape, count);
    pass->choices = arena_allocate(&tape->arena, count, sizeof(Choices));
    for (size_t i = 0; i < count; i++) {
        pass->positions.starts[i + 1] = pass->positions.starts[i] + examples[i].positions;
        pass->choices[i] = examples[i].choices;
    }
    Matrix *words = has_frozen_vectors(pass->model) ? word_vectors(pass, tape, examples)
                                                    : embed(pass, tape, WORDS, examples);
    if (settings->linking)
        words = sum(tape, words, embed(pass, tape, SYMBOLS, examples));
    if (network->projection.matrix)
        words =
            sum(tape, words, linear(tape, network->projection, word_vectors(pass, tape, examples)));
    pass->words = dropout(tape, words, settings->dropout);

    // Read backwards, the positions are the start, the reversed question, and the end.
    LstmResult read =
        settings->bidirectional
            ? bilstm(tape, network->encoder, network->forward_encoder, pass->words, pass->positions)
            : lstm(tape, network->encoder, pass->words, pass->positions, (LstmState){0}, BACKWARDS);
    pass->memory = dropout(tape, read.outputs, settings->bidirectional ? settings->dropout / 2 : 0);
    pass->last = read.last;
}

void pass_encode(Pass *pass, Tape *tape, const Example *examples, size_t count) {
    pass_read(pass, tape, examples, count);
    if (pass->model->settings.stage != FINE)
        return;
    Sequences sketches = pass->sketches = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        sketches.starts[i + 1] = sketches.starts[i] + examples[i].outline.count;
    size_t *ids = tape_sizes(tape, sketches.starts[count]);
    for (size_t i = 0; i < count; i++)
        memcpy(ids + sketches.starts[i], examples[i].outline.ids,
               examples[i].outline.count * sizeof *ids);
    const Network *network = pass->network;
    Matrix *inputs = gather(tape, weight_matrix(tape, network->embeddings[SKETCHES]), ids,
                            sketches.starts[count]);
    pass->sketch_states =
        bilstm(tape, network->sketch_encoders[0], network->sketch_encoders[1], inputs, sketches)
            .outputs;
}

// What the sketch had of the previous symbol comes from the sketch's encoder, and what filled a
// blank from its embedding. A packed symbol can have both.
static Matrix *guided_inputs(const Pass *pass, Tape *tape, const Step *steps, Sequences owners) {
    size_t rows = owners.starts[owners.count], states = 0, embeddings = 0;
    Term *from_sketch = tape_terms(tape, rows), *from_table = tape_terms(tape, rows);
    for (size_t i = 0, row = 0; i < owners.count; i++) {
        for (; row < owners.starts[i + 1]; row++) {
            const Slot *slots = pass->examples[i].outline.slots, *kept = NULL;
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

// `gates` is NULL without linking.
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

static Matrix *contexts_of(Pass *pass, Tape *tape, Pairs scores) {
    pass->attention = pair_softmax(tape, scores);
    Matrix *contexts = attend(tape, pass->attention, pass->memory);
    if (stage_relevance(&pass->model->settings) == 0)
        return contexts;
    const float **factors = arena_allocate(&tape->arena, pass->positions.count, sizeof *factors);
    for (size_t i = 0; i < pass->positions.count; i++)
        factors[i] = pass->examples[i].focus;
    pass->focused = pair_softmax(tape, scale_pairs(tape, scores, factors));
    return concatenate(tape, contexts, attend(tape, pass->focused, pass->memory));
}

static void follow_sketches(const Pass *pass, Matrix *logits, const Step *steps, Sequences owners) {
    for (size_t i = 0, row = 0; i < owners.count; i++)
        for (; row < owners.starts[i + 1]; row++)
            guide_offer(&pass->model->guide, &pass->examples[i].outline, steps[row].slot,
                        steps[row].position, matrix_row(logits, row));
}

Matrix *pass_decode(Pass *pass, Tape *tape, const Step *steps, Sequences runs, Sequences owners,
                    LstmState *state) {
    const Settings *settings = &pass->model->settings;
    const Network *network = pass->network;
    Matrix *inputs = decoder_inputs(pass, tape, steps, owners);
    LstmResult written = lstm(tape, network->decoder, inputs, runs, *state, FORWARDS);
    *state = written.last;
    Matrix *states = written.outputs;
    if (settings->linking)
        states = dropout(tape, states, settings->dropout / 2);

    Matrix *gates = settings->linking ? linear(tape, network->hint_gates, states) : NULL;
    Matrix *contexts =
        contexts_of(pass, tape, attention_scores(pass, tape, states, steps, owners, gates, 0));
    Matrix *attended =
        tanh_layer(tape, linear(tape, network->combine, concatenate(tape, states, contexts)));
    attended = dropout(tape, attended, settings->dropout);
    Matrix *outputs = linear(tape, network->output, attended);
    if (settings->stage == FINE)
        follow_sketches(pass, outputs, steps, owners);
    if (!settings->linking)
        return outputs;

    Pairs pointed =
        pair_softmax(tape, attention_scores(pass, tape, linear(tape, network->pointer, attended),
                                            steps, owners, gates, 1));

    outputs = sum(tape, outputs, attend(tape, pointed, pass->words));
    return add_evidence(tape, tied_linear(tape, pass->symbols, outputs), TOKEN_UNKNOWN, pointed,
                        linear(tape, network->evidence_gates, attended), pass->choices);
}

Matrix *pass_follow(Pass *pass, Tape *tape, const Example *examples, size_t count,
                    size_t **targets) {
    Sequences runs = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        runs.starts[i + 1] = runs.starts[i] + examples[i].form.count + 1;
    Step *steps = arena_allocate(&tape->arena, runs.starts[count], sizeof *steps);
    size_t *choices = *targets = tape_sizes(tape, runs.starts[count]);
    for (size_t i = 0, at = 0; i < count; i++) {
        steps[at] = first_step(&examples[i], &tape->arena);
        for (size_t k = 0; k < examples[i].form.count; k++, at++) {
            choices[at] = examples[i].form.ids[k];
            steps[at + 1] =
                next_step(pass->model, &examples[i], steps[at], choices[at], &tape->arena);
        }
        choices[at++] = TOKEN_END;
    }
    pass_encode(pass, tape, examples, count);
    return pass_decode(pass, tape, steps, runs, runs, &pass->last);
}

static void add_domain_loss(const Pass *pass, Tape *tape, double scale) {
    const Settings *settings = &pass->model->settings;
    size_t *classes = tape_sizes(tape, pass->positions.count);
    for (size_t i = 0; i < pass->positions.count; i++)
        classes[i] = pass->examples[i].origin == OF_SOURCE;
    double weight = stage_discriminator(settings);
    bool reversed = weight < 0 && settings->adversary == REVERSAL;
    discriminate(tape, pass->network->discriminator, pass->memory, pass->positions, classes,
                 scale * (reversed ? -weight : weight), reversed);
}

void network_loss(const Model *model, const Network *network, Tape *tape, const Example *examples,
                  size_t count, double scale) {
    size_t *targets;
    Pass pass = pass_start(model, network, tape);
    Matrix *logits = pass_follow(&pass, tape, examples, count, &targets);
    cross_entropy(tape, logits, targets, model->settings.label_smoothing, scale);
    if (network->discriminator.query && examples->origin != UNSTATED)
        add_domain_loss(&pass, tape, scale);
}
