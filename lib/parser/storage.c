#include "parser/storage.h"

#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/limits.h"

#include "stream/tensor.h"

// Names the behaviour of split_words and form_pieces. A model keeps the tokeniser it was trained
// with.
static const char tokeniser[] = "folded-words";

#define SECOND_MODEL                                                                               \
    "a second model, where there can be only one, or a coarse stage and then a fine one"

// A damaged spelling would otherwise change predictions unnoticed. Only the strings are hashed, so
// a stage that writes numbers another way or sorts keys does no harm.
static uint64_t texts_hash(const Value *value, uint64_t hash) {
    if (value && value->type == MSGPACK_OBJECT_STR)
        return XXH64(value->via.str.ptr, value->via.str.size, hash);
    for (size_t i = 0; value && value->type == MSGPACK_OBJECT_ARRAY && i < value->via.array.size;
         i++)
        hash = texts_hash(&value->via.array.ptr[i], hash);
    return hash;
}

uint64_t model_hash(const Record *record) {
    static const char *const fields[] = {"words", "symbols",  "entries",
                                         "rules", "sketches", "fillers"};
    uint64_t hash = 0;
    for (size_t i = 0; i < LENGTH(fields); i++)
        hash = texts_hash(record_get(record, fields[i]), hash);
    return hash;
}

void weights_write(const Weights *layout, const float *values, Writer *writer) {
    Record record = {};
    for (size_t i = 0; i < layout->list.count; i++) {
        const Weight *weight = layout->list.items[i];
        tensor_describe(&record, weight->name, values + weight->offset, weight->rows,
                        weight->columns);
        writer_put(writer, &record);
    }
    record_free(&record);
}

void model_write(const Model *model, Writer *writer) {
    if (model->coarse)
        model_write(model->coarse, writer);
    Record record = {};
    record_reset(&record, "model");
    record_set(&record, "settings", settings_value(&record, model->settings));
    record_set_text(&record, "tokeniser", tokeniser);
    record_set(&record, "longest_form", value_size(model->longest_form));
    record_set(&record, "nests_words", value_bool(model->nests_words));
    record_set(&record, "words", value_texts(&record, &model->vocabulary.sides[WORDS].list));
    record_set(&record, "symbols", value_texts(&record, &model->vocabulary.sides[SYMBOLS].list));
    record_set(&record, "spacing", spacing_value(&record, &model->spacing));
    record_set(&record, "casing", casings_value(&record, &model->casings));
    record_set(&record, "quoted", value_texts(&record, &model->quoted.list));
    record_set(&record, "channel", channel_value(&record, &model->channel));
    record_set(&record, "has_vectors", value_bool(model->vectors.size > 0));
    if (model->names_arguments)
        record_set(&record, "names_arguments", value_bool(true));
    endings_describe(&record, model->endings);
    record_set(&record, "bare_marks", value_texts(&record, &model->bare_marks.list));
    schema_describe(&record, &model->schema);
    domains_describe(&record, &model->domains);
    lexicon_describe(&record, &model->lexicon);
    relevance_describe(&record, &model->relevance);
    if (model->settings.stage != WHOLE) {
        record_set(&record, "sketches",
                   value_texts(&record, &model->vocabulary.sides[SKETCHES].list));
        guide_describe(&record, &model->guide);
    }
    record_set(&record, "checksum", checksum_value(&record, model_hash(&record)));
    writer_put(writer, &record);
    if (model->vectors.size) {
        vectors_describe(&record, &model->vectors);
        record_set_text(&record, "kind", "tensor");
        writer_put(writer, &record);
    }
    record_free(&record);
    for (const Network *member = model->members.items;
         member < model->members.items + model->members.count; member++)
        weights_write(&member->weights, member->weights.values, writer);
}

static void read_model_record(Model *model, Record *record) {
    if (!record_has_text(record, "tokeniser", tokeniser))
        fail_at(record->place, "the model's tokeniser '%s' needs a newer sempipe",
                record_need_text(record, "tokeniser"));
    if (!checksum_holds(record, model_hash(record)))
        fail_at(record->place, "the model's vocabulary is damaged: its checksum does not match");
    model->settings = settings_read(record, record_need(record, "settings", MSGPACK_OBJECT_MAP));
    model->longest_form = min_size(record_need_size(record, "longest_form"), MAX_FORM_TOKENS);
    model->nests_words = record_has(record, "nests_words");
    model->names_arguments = record_has(record, "names_arguments");
    names_read(&model->vocabulary.sides[WORDS], record, "words");
    names_read(&model->vocabulary.sides[SYMBOLS], record, "symbols");
    names_read(&model->quoted, record, "quoted");
    spacing_read(&model->spacing, record, record_need(record, "spacing", MSGPACK_OBJECT_MAP));
    casings_read(&model->casings, record, record_need(record, "casing", MSGPACK_OBJECT_MAP));
    channel_read(&model->channel, record, record_need(record, "channel", MSGPACK_OBJECT_ARRAY));
    model->endings = endings_read(record);
    if (record_get(record, "bare_marks"))
        names_read(&model->bare_marks, record, "bare_marks");
    schema_read(&model->schema, record);
    domains_read(&model->domains, record);
    lexicon_read(&model->lexicon, record);
    relevance_read(&model->relevance, record);
    if (model->settings.stage == FINE)
        names_read(&model->vocabulary.sides[SKETCHES], record, "sketches");
    guide_read(&model->guide, record);
    if (model->settings.stage == BOTH_STAGES || (model->coarse && model->settings.stage != FINE))
        fail_at(record->place, SECOND_MODEL);
    if (model->coarse && model->coarse->guide.style != model->guide.style)
        fail_at(record->place, "the two stages were trained on different kinds of sketch");
}

// Null after the last.
static Weight *next_weight(const ModelReader *reader) {
    const Model *model = reader->model;
    size_t each = model->members.items[0].weights.list.count, member = reader->tensors_read / each;
    return member < model->members.count
               ? model->members.items[member].weights.list.items[reader->tensors_read % each]
               : nullptr;
}

bool model_reader_is_complete(const ModelReader *reader) {
    return reader->model && !reader->awaits_vectors && !next_weight(reader);
}

static const char *next_name(const ModelReader *reader) {
    const Weight *weight = reader->awaits_vectors ? nullptr : next_weight(reader);
    return weight ? weight->name : "vectors";
}

bool model_reader_take(ModelReader *reader, Record *record) {
    if (record_is(record, "model")) {
        Model *coarse = reader->model;
        if (coarse && (coarse->settings.stage != COARSE || !model_reader_is_complete(reader)))
            fail_at(record->place, SECOND_MODEL);
        *reader = (ModelReader){.model = allocate(1, sizeof(Model))};
        reader->model->coarse = coarse;
        read_model_record(reader->model, record);
        if (!(reader->awaits_vectors = record_has(record, "has_vectors")))
            model_build(reader->model);
        return true;
    }
    if (!reader->model || model_reader_is_complete(reader) || !record_is(record, "tensor"))
        return false;
    if (!record_has_text(record, "name", next_name(reader)))
        fail_at(record->place, "the model is damaged: tensor %s should come here",
                next_name(reader));
    if (reader->awaits_vectors) {
        vectors_read(&reader->model->vectors, record);
        model_build(reader->model);
        reader->awaits_vectors = false;
        return true;
    }
    Weight *weight = next_weight(reader);
    tensor_read(record, weight->values, weight->rows, weight->columns);
    reader->tensors_read++;
    return true;
}

Model *model_reader_finish(ModelReader *reader) {
    if (reader->model && !model_reader_is_complete(reader))
        fail("the model is incomplete: tensor %s is missing", next_name(reader));
    return reader->model;
}

Model *model_read(ModelReader *found, Reader *reader, const char *path, Spool *provenance) {
    for (Record *record; (record = reader_next(reader));)
        if (!model_reader_take(found, record) && provenance && record_is(record, "provenance"))
            spool_add(provenance, record);
    if (!found->model)
        fail("%s holds no model; `train --save FILE` makes one", input_name(path));
    return model_reader_finish(found);
}

Model *model_load(const char *path, Spool *provenance) {
    Reader *reader = reader_open_file(path);
    Model *model = model_read(&(ModelReader){}, reader, path, provenance);
    reader_close(reader);
    return model;
}
