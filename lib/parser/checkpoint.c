#include "parser/checkpoint.h"

#include <unistd.h>
#include <xxhash.h>

#include "base/files.h"
#include "stream/reader.h"
#include "stream/tensor.h"
#include "stream/writer.h"

uint64_t checkpoint_identify(const Model *model, const Example *examples, size_t count,
                             uint64_t seed, size_t threads) {
    Settings settings = model->settings;
    settings.epochs = 0;
    Record record = {0};
    record_set(&record, "settings", settings_value(&record, settings));
    record_set(&record, "threads", value_size(threads));
    for (Side side = WORDS; side < SIDES; side++)
        record_set(&record, side_fields[side],
                   value_texts(&record, &model->vocabulary.sides[side].list));
    msgpack_sbuffer packed = {0};
    record_pack(&record, &packed);
    uint64_t hash = XXH64(packed.data, packed.size, seed);
    msgpack_sbuffer_destroy(&packed);
    record_free(&record);

    hash = XXH64(model->weights.values, model->weights.size * sizeof(float), hash);
    for (size_t i = 0; i < count; i++) {
        hash = XXH64(examples[i].question.ids, examples[i].question.count * sizeof(size_t), hash);
        hash = XXH64(examples[i].form.ids, examples[i].form.count * sizeof(size_t), hash);
    }
    return hash;
}

// The file holds, for each weight, its values and then the optimiser's.
enum { ARRAYS = 2 };

static float *stored_values(const Checkpoint *checkpoint, size_t position, const Weight **weight) {
    *weight = checkpoint->weights->list.items[position / ARRAYS];
    float *arrays[ARRAYS] = {checkpoint->weights->values, checkpoint->squares};
    return arrays[position % ARRAYS] + (*weight)->offset;
}

static Record *next_of_kind(Reader *reader, const char *kind, const char *path) {
    Record *record = reader_next(reader);
    if (!record || !record_is(record, kind))
        fail("%s is not a checkpoint; give --checkpoint another file", path);
    return record;
}

size_t checkpoint_restore(const Checkpoint *checkpoint) {
    new_file_check(checkpoint->path);
    if (access(checkpoint->path, F_OK) != 0)
        return 0;
    Reader *reader = reader_open_file(checkpoint->path);
    Record *record = next_of_kind(reader, "checkpoint", checkpoint->path);
    size_t epochs_done = record_need_size(record, "epochs");
    if (!checksum_holds(record, checkpoint->run + epochs_done))
        fail("%s is a checkpoint from other data or settings; remove it to start afresh",
             checkpoint->path);
    for (size_t i = 0; i < ARRAYS * checkpoint->weights->list.count; i++) {
        const Weight *weight;
        float *values = stored_values(checkpoint, i, &weight);
        tensor_read(next_of_kind(reader, "tensor", checkpoint->path), values, weight->rows,
                    weight->columns);
    }
    reader_close(reader);
    return epochs_done;
}

void checkpoint_save(const Checkpoint *checkpoint, size_t epochs_done) {
    NewFile output = new_file_open(checkpoint->path);
    Writer *writer = writer_open(output.file, checkpoint->path);
    Record record = {0};
    record_reset(&record, "checkpoint");
    record_set(&record, "epochs", value_size(epochs_done));
    record_set(&record, "checksum", checksum_value(&record, checkpoint->run + epochs_done));
    writer_put(writer, &record);
    for (size_t i = 0; i < ARRAYS * checkpoint->weights->list.count; i++) {
        const Weight *weight;
        const float *values = stored_values(checkpoint, i, &weight);
        tensor_describe(&record, weight->name, values, weight->rows, weight->columns);
        writer_put(writer, &record);
    }
    record_free(&record);
    writer_finish(writer, &(Command){.name = tool_name()});
    new_file_commit(&output);
}
