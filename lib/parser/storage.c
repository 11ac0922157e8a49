#include "parser/storage.h"

#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/limits.h"
#include "stream/reader.h"
#include "stream/tensor.h"

// Names the behaviour of side_tokens. A model keeps the tokeniser it was trained with.
static const char tokeniser[] = "folded-words";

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

static uint64_t model_hash(const Record *record) {
    static const char *const fields[] = {"words", "symbols", "entries", "rules"};
    uint64_t hash = 0;
    for (size_t i = 0; i < LENGTH(fields); i++)
        hash = texts_hash(record_get(record, fields[i]), hash);
    return hash;
}

void model_write(const Model *model, Writer *writer) {
    Record record = {0};
    record_reset(&record, "model");
    record_set(&record, "settings", settings_value(&record, model->settings));
    record_set_text(&record, "tokeniser", tokeniser);
    record_set(&record, "longest_form", value_size(model->longest_form));
    record_set(&record, "words", value_texts(&record, &model->vocabulary.sides[WORDS].list));
    record_set(&record, "symbols", value_texts(&record, &model->vocabulary.sides[SYMBOLS].list));
    record_set(&record, "spacing", spacing_value(&record, &model->spacing));
    lexicon_describe(&record, &model->lexicon);
    record_set(&record, "checksum", checksum_value(&record, model_hash(&record)));
    writer_put(writer, &record);
    for (size_t i = 0; i < model->weights.list.count; i++) {
        const Weight *weight = model->weights.list.items[i];
        tensor_describe(&record, weight->name, weight->values, weight->rows, weight->columns);
        writer_put(writer, &record);
    }
    record_free(&record);
}

static Model *read_model_record(Record *record) {
    if (!record_has_text(record, "tokeniser", tokeniser))
        fail_at(record->place, "the model's tokeniser '%s' needs a newer sempipe",
                record_need_text(record, "tokeniser"));
    Settings settings = settings_read(record, record_need(record, "settings", MSGPACK_OBJECT_MAP));
    Vocabulary vocabulary = {0};
    vocabulary_read(&vocabulary, WORDS, record, "words");
    vocabulary_read(&vocabulary, SYMBOLS, record, "symbols");
    if (!checksum_holds(record, model_hash(record)))
        fail_at(record->place, "the model's vocabulary is damaged: its checksum does not match");
    Model *model = model_new(settings, vocabulary);
    model->longest_form = min_size(record_need_size(record, "longest_form"), MAX_FORM_TOKENS);
    lexicon_read(&model->lexicon, record);
    spacing_read(&model->spacing, record, record_need(record, "spacing", MSGPACK_OBJECT_MAP));
    return model;
}

bool model_reader_is_complete(const ModelReader *reader) {
    return reader->model && reader->tensors_read == reader->model->weights.list.count;
}

bool model_reader_take(ModelReader *reader, Record *record) {
    if (record_is(record, "model")) {
        if (reader->model)
            fail_at(record->place, "a second model, where there can be only one");
        reader->model = read_model_record(record);
        return true;
    }
    if (!reader->model || model_reader_is_complete(reader) || !record_is(record, "tensor"))
        return false;
    Weight *weight = reader->model->weights.list.items[reader->tensors_read++];
    if (!record_has_text(record, "name", weight->name))
        fail_at(record->place, "the model is damaged: tensor %s should come here", weight->name);
    tensor_read(record, weight->values, weight->rows, weight->columns);
    return true;
}

Model *model_reader_finish(ModelReader *reader) {
    if (reader->model && !model_reader_is_complete(reader))
        fail("the model is incomplete: tensor %s is missing",
             reader->model->weights.list.items[reader->tensors_read]->name);
    return reader->model;
}

Model *model_load(const char *path, Spool *provenance) {
    ModelReader found = {0};
    Reader *reader = reader_open_file(path);
    for (Record *record; (record = reader_next(reader));)
        if (!model_reader_take(&found, record) && provenance && record_is(record, "provenance"))
            spool_add(provenance, record);
    reader_close(reader);
    if (!found.model)
        fail("%s holds no model; `train --save FILE` makes one", input_name(path));
    return model_reader_finish(&found);
}
