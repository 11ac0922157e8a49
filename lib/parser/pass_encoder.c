#include "parser/pass.h"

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
            : lstm(tape, network->encoder, pass->words, pass->positions, (LstmState){}, BACKWARDS);
    pass->memory = dropout(tape, read.outputs, settings->bidirectional ? settings->dropout / 2 : 0);
    pass->last = read.last;
}

void pass_encode(Pass *pass, Tape *tape, const Example *examples, size_t count) {
    pass_read(pass, tape, examples, count);
    const Network *network = pass->network;
    for (size_t i = 1; i < network->combine.matrix->parts; i++)
        pass->projected[i - 1] = linear(tape, linear_part(tape, network->combine, i), pass->memory);
    if (pass->model->settings.stage != FINE)
        return;
    Sequences sketches = pass->sketches = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        sketches.starts[i + 1] = sketches.starts[i] + examples[i].outline.count;
    size_t *ids = tape_sizes(tape, sketches.starts[count]);
    for (size_t i = 0; i < count; i++)
        memcpy(ids + sketches.starts[i], examples[i].outline.ids,
               examples[i].outline.count * sizeof *ids);
    Matrix *inputs = gather(tape, weight_matrix(tape, network->embeddings[SKETCHES]), ids,
                            sketches.starts[count]);
    pass->sketch_states =
        bilstm(tape, network->sketch_encoders[0], network->sketch_encoders[1], inputs, sketches)
            .outputs;
}

void pass_pack(Pass *pass, Tape *tape) {
    for (size_t i = 0; i < LENGTH(pass->projected) && pass->projected[i]; i++)
        pack_memory(tape, pass->projected[i], pass->positions);
    if (pass->model->settings.linking)
        pack_memory(tape, pass->words, pass->positions);
}
