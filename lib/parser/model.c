#include "parser/model.h"

#include <string.h>

#include "base/limits.h"
#include "nn/attention.h"

static void check_size(const Weights *weights) {
    for (size_t i = 0; i < weights->list.count; i++) {
        const Weight *weight = weights->list.items[i];
        if (weight_size(weight) > MAX_TENSOR_VALUES)
            fail("%s would be %zu x %zu, past the limit of %d values in a tensor", weight->name,
                 weight->rows, weight->columns, MAX_TENSOR_VALUES);
    }
}

Model *model_new(Settings settings, Vocabulary vocabulary) {
    Model *model = allocate(1, sizeof *model);
    *model = (Model){.settings = settings, .vocabulary = vocabulary};
    Weights *weights = &model->weights;
    size_t embedding = settings.embedding, hidden = settings.hidden;
    size_t words = vocabulary_size(&vocabulary, WORDS);
    size_t symbols = vocabulary_size(&vocabulary, SYMBOLS);
    model->embeddings[WORDS] =
        weights_add(weights, "words", "table", words, embedding, WEIGHT_TABLE);
    model->embeddings[SYMBOLS] =
        weights_add(weights, "symbols", "table", symbols, embedding, WEIGHT_TABLE);
    model->encoder = lstm_new(weights, "encoder", embedding, hidden);
    model->decoder = lstm_new(weights, "decoder", embedding, hidden);
    model->combine = linear_new(weights, "attention", 2 * hidden, hidden);
    model->output = linear_new(weights, "output", hidden, symbols);
    check_size(weights);
    weights_allocate(weights);
    return model;
}

void model_randomise(Model *model, uint64_t seed) {
    for (size_t i = 0; i < model->weights.list.count; i++)
        weight_randomise(model->weights.list.items[i], seed, model->settings.init_range);
}

void model_free(Model *model) {
    if (!model)
        return;
    vocabulary_free(&model->vocabulary);
    lexicon_free(&model->lexicon);
    spacing_free(&model->spacing);
    weights_free(&model->weights);
    free(model);
}

Tokens model_tokens(const Model *model, Side side, const char *text, Place place, Arena *arena) {
    TextList tokens = {0};
    Arena spellings = {0};
    side_tokens(side, text, place, &spellings, &tokens);
    size_t *ids = arena_allocate(arena, tokens.count, sizeof *ids);
    for (size_t i = 0; i < tokens.count; i++)
        ids[i] = vocabulary_id(&model->vocabulary, side, tokens.items[i]);
    free(tokens.items);
    arena_free(&spellings);
    return (Tokens){ids, tokens.count};
}

static Matrix *embed(const Model *model, Tape *tape, Side side, const size_t *ids, size_t count) {
    Matrix *table = weight_matrix(tape, model->embeddings[side]);
    return dropout(tape, gather(tape, table, ids, count), model->settings.dropout);
}

Encoding model_encode(const Model *model, Tape *tape, const Example *examples, size_t count) {
    Sequences sequences = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        sequences.starts[i + 1] = sequences.starts[i] + examples[i].question.count + 2;
    size_t *ids = tape_sizes(tape, sequences.starts[count]);
    for (size_t i = 0; i < count; i++) {
        // Read backwards, this is the start, the reversed question, and the end.
        Tokens question = examples[i].question;
        size_t *own = ids + sequences.starts[i];
        own[0] = TOKEN_END;
        memcpy(own + 1, question.ids, question.count * sizeof *own);
        own[question.count + 1] = TOKEN_START;
    }
    Matrix *words = embed(model, tape, WORDS, ids, sequences.starts[count]);
    LstmResult read = lstm(tape, model->encoder, words, sequences, (LstmState){0}, BACKWARDS);
    return (Encoding){read.outputs, sequences, read.last};
}

Matrix *model_advance(const Model *model, Tape *tape, const size_t *previous, Sequences steps,
                      LstmState *state) {
    Matrix *symbols = embed(model, tape, SYMBOLS, previous, steps.starts[steps.count]);
    LstmResult written = lstm(tape, model->decoder, symbols, steps, *state, FORWARDS);
    *state = written.last;
    return written.outputs;
}

Matrix *model_logits(const Model *model, Tape *tape, const Encoding *encoding, Matrix *outputs,
                     Sequences owners) {
    Matrix *contexts = attention(tape, outputs, owners, encoding->memory, encoding->sequences);
    Matrix *both = concatenate(tape, outputs, contexts);
    Matrix *attended = tanh_layer(tape, linear(tape, model->combine, both));
    return linear(tape, model->output, dropout(tape, attended, model->settings.dropout));
}

void model_loss(const Model *model, Tape *tape, const Example *examples, size_t count,
                double scale) {
    Sequences steps = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        steps.starts[i + 1] = steps.starts[i] + examples[i].form.count + 1;
    size_t *previous = tape_sizes(tape, steps.starts[count]);
    size_t *targets = tape_sizes(tape, steps.starts[count]);
    for (size_t i = 0; i < count; i++) {
        Tokens form = examples[i].form;
        size_t start = steps.starts[i];
        previous[start] = TOKEN_START;
        memcpy(previous + start + 1, form.ids, form.count * sizeof *previous);
        memcpy(targets + start, form.ids, form.count * sizeof *targets);
        targets[start + form.count] = TOKEN_END;
    }
    Encoding encoding = model_encode(model, tape, examples, count);
    LstmState state = encoding.last;
    Matrix *outputs = model_advance(model, tape, previous, steps, &state);
    cross_entropy(tape, model_logits(model, tape, &encoding, outputs, steps), targets, scale);
}
