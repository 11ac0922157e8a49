// Whole models: their gradients, and what each discriminator does to its encoder.
#include "gradient_check.h"

#include "parser/linker.h"
#include "parser/pass.h"
#include "parser/untrained.h"

typedef struct {
    Material material;
    Record record;
    Model *model;
    Linker *linker;
    Example examples[2];
} Batch;

static void add_vectors(Vectors *vectors) {
    static const char *const words[] = {"big", "large", "river"};
    static const float values[] = {0.6F, 0.8F, 0.8F, 0.6F, 1, 0};
    vectors->size = 2;
    for (size_t i = 0; i < LENGTH(words); i++)
        names_add(&vectors->words, words[i]);
    for (size_t i = 0; i < LENGTH(values); i++)
        PUSH(&vectors->values, values[i]);
}

// With linking, the examples have links of every kind, a copy, and symbols of another domain.
static void make_batch(Batch *batch, Settings settings) {
    static const char *const fields[] = {"domain", "question", "form", "sketch"};
    static const char *const examples[][LENGTH(fields)] = {
        {"a", "large rivers in new york", "( and ( big x.river ) ( in new york ) )",
         "( and (@2 ) ( in@2 ) )"},
        {"b", "large x of ohio", "( x.area_code ( of x ) ( in ohio ) )",
         "(@1 ( of@1 ) ( in@1 ) )"}};
    *batch = (Batch){};
    for (size_t i = 0; i < LENGTH(examples); i++) {
        record_reset(&batch->record, "example");
        record_set_text(&batch->record, "split", "train");
        for (size_t f = 0; f < LENGTH(fields); f++)
            record_set_text(&batch->record, fields[f], examples[i][f]);
        Value relevant = value_array(&batch->record, 1);
        *relevant.via.array.ptr = value_size(1);
        record_set(&batch->record, "relevant", relevant);
        material_take(&batch->material, &batch->record);
    }
    settings.ensemble = 1;
    settings.embedding = settings.stage == FINE ? 10 : 3;
    settings.hidden = settings.stage == FINE ? 8 : 4;
    settings.symbol_dropout = 0.3;
    if (settings.preset != KENNARDI)
        add_vectors(&batch->material.vectors);
    batch->model = model_for(&batch->material, settings, nullptr, 1);
    batch->linker = linker_new(batch->model);
    Noise noise = {&(Random){3}, (size_t[64]){}};
    for (size_t i = 0; i < LENGTH(examples); i++) {
        Item item = stage_corpus(&batch->material, settings.stage)->items.items[i];
        batch->examples[i] = link_item(batch->linker, item, &noise, &batch->record.arena);
        batch->examples[i].origin = i ? OF_SOURCE : OF_TARGET;
    }
}

static void batch_free(Batch *batch) {
    linker_free(batch->linker);
    model_free(batch->model);
    material_free(&batch->material);
    record_free(&batch->record);
}

static void whole_model_loss(Tape *tape, void *context) {
    const Batch *batch = context;
    network_loss(batch->model, batch->model->members.items, tape, batch->examples,
                 LENGTH(batch->examples), 0.9);
}

static void check_model(Settings settings) {
    Batch batch;
    make_batch(&batch, settings);
    bool copies = false;
    for (size_t i = 0; i < batch.examples[0].form.count; i++)
        copies |=
            batch.examples[0].form.ids[i] >= vocabulary_size(&batch.model->vocabulary, SYMBOLS);
    assert_int_equal(copies, settings.linking);
    check_gradients(&batch.model->members.items[0].weights, whole_model_loss, &batch);
    batch_free(&batch);
}

TEST(whole_kennardi_model) {
    check_model(preset_settings(KENNARDI));
}

TEST(whole_adapt_model) {
    check_model(preset_settings(ADAPT));
}

static Settings damp_stage(int stage) {
    Settings settings = preset_settings(DAMP);
    settings.stage = stage;
    settings.dropout = 0.1;
    settings.coarse_relevance = 3; // 60 is too steep for finite differences
    return settings;
}

// A reversed gradient is not that of any loss, so this takes the negated one.
TEST(both_damp_stages_as_published_and_compact) {
    for (int way = 0; way < 4; way++) {
        Settings settings = damp_stage(way & 1 ? FINE : COARSE);
        settings.adversary = NEGATION;
        settings.packing = way >> 1;
        settings.frozen_vectors = !settings.packing;
        settings.coarse_discriminator *= 10;
        settings.fine_discriminator *= 10;
        check_model(settings);
    }
}

static double domain_loss(const Batch *batch, Tape *tape) {
    const Network *network = batch->model->members.items;
    for (size_t i = 0; i < network->weights.list.count; i++)
        weight_pack(network->weights.list.items[i], true);
    tape_reset(tape);
    tape->loss = 0;
    Pass pass = pass_start(batch->model, network, tape);
    pass_read(&pass, tape, batch->examples, 2);
    discriminate(tape, network->discriminator, pass.memory, pass.positions, (size_t[]){0, 1}, 1,
                 false);
    return tape->loss;
}

// How the discriminator's own loss changes when one part steps down the gradient that the
// discriminator adds to the model's.
static double effect_on(const char *part, Settings settings) {
    Batch batch;
    settings.dropout = 0;
    settings.init_range = 0.7;
    make_batch(&batch, settings);
    Weights *weights = &batch.model->members.items->weights;
    float *gradients[2];
    Tape tape = {.product = start_blas()};
    for (size_t without = 0; without < 2; without++) {
        tape.gradients = gradients[without] = weights_new_array(weights);
        batch.examples[0].origin = without ? UNSTATED : OF_TARGET;
        loss_at(weights, &tape, whole_model_loss, &batch);
        tape_backward(&tape);
    }
    double before = domain_loss(&batch, &tape);
    for (size_t w = 0; w < weights->list.count; w++) {
        Weight *weight = weights->list.items[w];
        bool moves = strstr(weight->name, "discriminator") ? *part == 'd' : *part == 'e';
        for (size_t i = 0; moves && i < weight_size(weight); i++)
            weight->values[i] -=
                gradients[0][weight->offset + i] - gradients[1][weight->offset + i];
    }
    double change = domain_loss(&batch, &tape) - before;
    tape_free(&tape);
    batch_free(&batch);
    return change;
}

TEST(the_coarse_encoder_confuses_the_domains_and_the_fine_one_parts_them) {
    const double clear = 1e-5;
    Settings negated = damp_stage(COARSE);
    negated.adversary = NEGATION;
    assert_true(effect_on("encoder", damp_stage(COARSE)) > clear);
    assert_true(effect_on("discriminator", damp_stage(COARSE)) < -clear);
    assert_true(effect_on("encoder", negated) > clear);
    assert_true(effect_on("discriminator", negated) > clear);
    assert_true(effect_on("encoder", damp_stage(FINE)) < -clear);
    assert_true(effect_on("discriminator", damp_stage(FINE)) < -clear);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_kennardi_model),
        cmocka_unit_test(whole_adapt_model),
        cmocka_unit_test(both_damp_stages_as_published_and_compact),
        cmocka_unit_test(the_coarse_encoder_confuses_the_domains_and_the_fine_one_parts_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
