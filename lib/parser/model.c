#include "parser/model.h"

#include "base/limits.h"

static void check_size(const Weights *weights, size_t members) {
    for (size_t i = 0; i < weights->list.count; i++) {
        const Weight *weight = weights->list.items[i];
        if (weight_size(weight) > MAX_TENSOR_VALUES)
            fail("%s would be %zu x %zu, past the limit of %d values in a tensor", weight->name,
                 weight->rows, weight->columns, MAX_TENSOR_VALUES);
    }
    if (weights->size * members > MAX_MODEL_VALUES)
        fail("the model would have %zu weights, past the limit of %d", weights->size * members,
             MAX_MODEL_VALUES);
}

void model_build(Model *model) {
    const Settings *settings = &model->settings;
    settings_check(settings);

    inventory_build(&model->inventory, &model->vocabulary,
                    settings->linking ? &model->vectors : nullptr);
    if (settings->stage == FINE)
        guide_build(&model->guide, &model->vocabulary, model->inventory.spellings,
                    settings->packing);
    for (size_t i = 0; i < settings->ensemble; i++) {
        PUSH(&model->members, network_new(settings, &model->vocabulary, model->vectors.size));
        check_size(&model->members.items[i].weights, settings->ensemble);
        weights_allocate(&model->members.items[i].weights);
    }
}

void model_randomise(Model *model, uint64_t seed) {
    for (size_t i = 0; i < model->members.count; i++)
        network_randomise(&model->members.items[i], member_seed(seed, i),
                          model->settings.init_range);
}

void model_pack(Model *model) {
    for (; model; model = model->coarse)
        for (size_t m = 0; m < model->members.count; m++)
            for (size_t i = 0; i < model->members.items[m].weights.list.count; i++)
                weight_pack(model->members.items[m].weights.list.items[i], false);
}

static bool are_same_names(const Names *a, const Names *b) {
    for (size_t i = 0; i < a->list.count; i++)
        if (names_find(b, a->list.items[i]) != i)
            return false;
    return a->list.count == b->list.count;
}

Model *model_pair(Model *model, Model *other) {
    Model *fine = model->settings.stage == FINE ? model : other,
          *coarse = fine == model ? other : model;
    if (fine->settings.stage != FINE || fine->coarse || coarse->settings.stage != COARSE ||
        coarse->guide.style != fine->guide.style)
        return nullptr;
    fine->coarse = coarse;
    return fine;
}

bool model_absorb(Model *model, Model *other) {
    const Settings *ours = &model->settings, *theirs = &other->settings;
    if (!are_same_names(&model->vocabulary.sides[WORDS], &other->vocabulary.sides[WORDS]) ||
        !are_same_names(&model->vocabulary.sides[SYMBOLS], &other->vocabulary.sides[SYMBOLS]) ||
        !are_same_names(&model->vectors.words, &other->vectors.words) ||
        model->vectors.size != other->vectors.size || ours->linking != theirs->linking ||
        ours->packing != theirs->packing || ours->bidirectional != theirs->bidirectional ||
        ours->stage != theirs->stage || ours->frozen_vectors != theirs->frozen_vectors ||
        stage_relevance(ours) != stage_relevance(theirs) ||
        !are_same_names(&model->vocabulary.sides[SKETCHES], &other->vocabulary.sides[SKETCHES]) ||
        !model->coarse != !other->coarse ||
        (model->coarse && !model_absorb(model->coarse, other->coarse)))
        return false;
    names_extend(&model->schema.sweeps, &other->schema.sweeps);
    model->schema.knows_sweeps |= other->schema.knows_sweeps;
    model->schema.wildcards |= other->schema.wildcards;
    other->coarse = nullptr;
    for (size_t i = 0; i < other->members.count; i++)
        PUSH(&model->members, other->members.items[i]);
    other->members.count = 0;
    model_free(other);
    return true;
}

void model_free(Model *model) {
    if (!model)
        return;
    for (size_t i = 0; i < model->members.count; i++)
        weights_free(&model->members.items[i].weights);
    free(model->members.items);
    inventory_free(&model->inventory);
    model_free(model->coarse);
    guide_free(&model->guide);
    domains_free(&model->relevance.keywords);
    free(model->channel.items);
    casings_free(&model->casings);
    schema_free(&model->schema);
    names_free(&model->quoted);
    names_free(&model->bare_marks);
    spacing_free(&model->spacing);
    domains_free(&model->domains);
    lexicon_free(&model->lexicon);
    vectors_free(&model->vectors);
    vocabulary_free(&model->vocabulary);
    free(model);
}
