// export MODEL < STREAM: for the PyTorch peer, one stage's settings and weights, and the training
// examples as the network takes them. Then, without dropout, the loss and gradient of the first
// few.
#include "parser/linker.h"
#include "parser/pass.h"
#include "parser/steps.h"
#include "parser/storage.h"
#include "parser/untrained.h"

enum { CHECKED_EXAMPLES = 8 };

static Record record;

static void set_sizes(const char *key, const size_t *numbers, size_t step, size_t count) {
    Value list = value_array(&record, count);
    for (size_t i = 0; i < count; i++) // NOLINTNEXTLINE(*ArrayBound): a field of each struct
        list.via.array.ptr[i] = value_size(*(const size_t *)((const char *)numbers + i * step));
    record_set(&record, key, list);
}

static void set_steps(const Model *model, const Example *example) {
    size_t count = example->form.count + 1, symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    Step *steps = arena_allocate(&record.arena, count, sizeof *steps);
    float *offers = arena_zeroed(&record.arena, count * symbols, sizeof *offers);
    bool *offered = arena_allocate(&record.arena, count * symbols, sizeof *offered);
    for (size_t k = 0; k < count; k++) {
        steps[k] =
            k ? next_step(model, example, steps[k - 1], example->form.ids[k - 1], &record.arena)
              : first_step(example, &record.arena);
        if (model->settings.stage == FINE)
            guide_offer(&model->guide, &example->outline, steps[k].slot, steps[k].position,
                        offers + k * symbols);
    }
    for (size_t i = 0; i < count * symbols; i++)
        offered[i] = offers[i] == 0;
    set_sizes("parents", &steps->position.parent, sizeof *steps, count);
    set_sizes("arguments", &steps->position.argument, sizeof *steps, count);
    set_sizes("slots", &steps->slot, sizeof *steps, count);
    if (model->settings.stage == FINE)
        record_set(&record, "offered", value_bytes(offered, count * symbols));
}

static void describe(const Model *model, const Example *example) {
    record_reset(&record, "item");
    set_sizes("words", &example->words.items->from, sizeof(Term), example->positions);
    set_sizes("form", example->form.ids, sizeof(size_t), example->form.count);
    set_sizes("sketch", example->outline.ids, sizeof(size_t), example->outline.count);
    size_t *origins = arena_allocate(&record.arena, example->outline.slot_count, sizeof *origins);
    for (size_t s = 0; s < example->outline.slot_count; s++) // from 1; 0 for a blank
        origins[s] = example->outline.slots[s].piece ? example->outline.slots[s].origin + 1 : 0;
    set_sizes("origins", origins, sizeof(size_t), example->outline.slot_count);
    set_steps(model, example);
    record_set(&record, "is_source", value_bool(example->origin == OF_SOURCE));
    if (example->focus)
        record_set(&record, "focus", value_floats(&record, example->focus, example->positions));
    size_t bytes = model->vectors.size * sizeof(float);
    char *vectors = arena_zeroed(&record.arena, example->positions, bytes);
    for (size_t at = 0; bytes && at < example->positions; at++)
        if (example->vectors[at])
            memcpy(vectors + at * bytes, example->vectors[at], bytes);
    record_set(&record, "vectors", value_bytes(vectors, example->positions * bytes));
}

static void put_gradient(Model *model, const Example *examples, Writer *writer) {
    Weights *weights = &model->members.items->weights;
    Tape tape = {.gradients = weights_new_array(weights), .product = start_blas()};
    model->settings.dropout = 0;
    for (size_t i = 0; i < weights->list.count; i++)
        weight_pack(weights->list.items[i], true);
    network_loss(model, model->members.items, &tape, examples, CHECKED_EXAMPLES,
                 1.0 / CHECKED_EXAMPLES);
    tape_backward(&tape);
    record_reset(&record, "loss");
    record_set(&record, "value", value_number(tape.loss));
    record_set(&record, "examples", value_size(CHECKED_EXAMPLES));
    writer_put(writer, &record);
    weights_write(weights, tape.gradients, writer);
    tape_free(&tape);
}

int main(int argc, char **argv) {
    static Material material;
    static Arena arena;
    Model *trained = model_load(argv[argc - 1], nullptr);
    Reader *reader = reader_open_file("-");
    for (Record *next; (next = reader_next(reader));)
        material_take(&material, next);
    reader_close(reader);
    model_free(model_for(&material, trained->settings, trained, 1)); // packs the corpus
    const Corpus *corpus = stage_corpus(&material, trained->settings.stage);

    Writer *writer = writer_open_stdout();
    model_write(trained, writer);
    Linker *linker = linker_new(trained);
    Example checked[CHECKED_EXAMPLES] = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        Item item = corpus->items.items[i];
        item.domain = domain_number(&trained->domains, corpus->domains.list.items[item.domain]);
        Example example = link_item(linker, item, nullptr, &arena);
        example.origin = item.domain == trained->domains.usual ? OF_TARGET : OF_SOURCE;
        if (i < CHECKED_EXAMPLES)
            checked[i] = example;
        describe(trained, &example);
        writer_put(writer, &record);
    }
    put_gradient(trained, checked, writer);
    writer_finish(writer, &(Command){.name = "export"});
}
