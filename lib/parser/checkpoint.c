#include "parser/checkpoint.h"

#include <unistd.h>
#include <xxhash.h>

#include "base/files.h"
#include "parser/storage.h"
#include "stream/reader.h"
#include "stream/tensor.h"
#include "stream/writer.h"

uint64_t checkpoint_identify(const Model *model, uint64_t hash) {
    Settings settings = model->settings;
    if (settings.schedule == EXPONENTIAL)
        settings.epochs = 0;
    Record record = {};
    record_set(&record, "settings", settings_value(&record, settings));
    for (Side side = WORDS; side < SIDES; side++)
        record_set(&record, side_fields[side],
                   value_texts(&record, &model->vocabulary.sides[side].list));
    msgpack_sbuffer packed = {};
    record_pack(&record, &packed);
    hash = XXH64(packed.data, packed.size, hash);
    msgpack_sbuffer_destroy(&packed);
    record_free(&record);

    hash = XXH64(model->vectors.values.items, model->vectors.values.count * sizeof(float), hash);
    for (const Network *member = model->members.items;
         member < model->members.items + model->members.count; member++)
        hash = XXH64(member->weights.values, member->weights.size * sizeof(float), hash);
    return hash;
}

static Record *next_of_kind(Reader *reader, const char *kind, const char *path) {
    Record *record = reader_next(reader);
    if (!record || !record_is(record, kind))
        fail("%s is not a checkpoint; give --checkpoint another file", path);
    return record;
}

static uint64_t checksum_of(const Checkpoint *checkpoint, size_t epochs_done) {
    return XXH64(&checkpoint->best, sizeof checkpoint->best, checkpoint->run + epochs_done);
}

size_t checkpoint_restore(Checkpoint *checkpoint) {
    new_file_check(checkpoint->path);
    if (access(checkpoint->path, F_OK) != 0)
        return 0;
    Reader *reader = reader_open_file(checkpoint->path);
    Record *record = next_of_kind(reader, "checkpoint", checkpoint->path);
    size_t epochs_done = record_need_size(record, "epochs");
    if (record_get(record, "best_epoch"))
        checkpoint->best =
            (Best){record_need_size(record, "best_epoch"), record_need_size(record, "best_right")};
    if (!checksum_holds(record, checksum_of(checkpoint, epochs_done)))
        fail("%s is a checkpoint from other data or settings; remove it to start afresh",
             checkpoint->path);
    for (size_t a = 0; a < checkpoint->arrays.count; a++) {
        StateArray array = checkpoint->arrays.items[a];
        for (size_t i = 0; i < array.layout->list.count; i++) {
            const Weight *weight = array.layout->list.items[i];
            tensor_read(next_of_kind(reader, "tensor", checkpoint->path),
                        array.values + weight->offset, weight->rows, weight->columns);
        }
    }
    reader_close(reader);
    return epochs_done;
}

void checkpoint_save(const Checkpoint *checkpoint, size_t epochs_done) {
    NewFile output = new_file_open(checkpoint->path);
    Writer *writer = writer_open(output.file, checkpoint->path);
    Record record = {};
    record_reset(&record, "checkpoint");
    record_set(&record, "epochs", value_size(epochs_done));
    record_set(&record, "best_epoch", value_size(checkpoint->best.epoch));
    record_set(&record, "best_right", value_size(checkpoint->best.right));
    record_set(&record, "checksum", checksum_value(&record, checksum_of(checkpoint, epochs_done)));
    writer_put(writer, &record);
    for (size_t a = 0; a < checkpoint->arrays.count; a++)
        weights_write(checkpoint->arrays.items[a].layout, checkpoint->arrays.items[a].values,
                      writer);
    record_free(&record);
    writer_finish(writer, &(Command){.name = tool_name()});
    new_file_commit(&output);
}
