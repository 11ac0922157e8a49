#include "stream/tensor.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "math/kernels.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "tensors are stored as they lie in memory");

Value checksum_value(Record *owner, uint64_t hash) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return value_text(owner, digits);
}

bool checksum_holds(Record *record, uint64_t hash) {
    return record_has_text(record, "checksum", checksum_value(record, hash).via.str.ptr);
}

void tensor_describe(Record *record, const char *name, const float *values, size_t rows,
                     size_t columns) {
    size_t bytes = rows * columns * sizeof *values;
    record_reset(record, "tensor");
    record_set_text(record, "name", name);
    record_set(record, "rows", value_size(rows));
    record_set(record, "columns", value_size(columns));
    record_set(record, "checksum", checksum_value(record, XXH64(values, bytes, 0)));
    record_set(record, "data", value_bytes(values, bytes));
}

void tensor_read(Record *record, float *values, size_t rows, size_t columns) {
    const char *name = record_need_text(record, "name");
    const msgpack_object_bin *data = &record_need(record, "data", MSGPACK_OBJECT_BIN)->via.bin;
    if (record_need_size(record, "rows") != rows ||
        record_need_size(record, "columns") != columns ||
        data->size != rows * columns * sizeof *values)
        fail_at(record->place, "tensor %s does not have the shape %zu x %zu that the model needs",
                name, rows, columns);
    if (!checksum_holds(record, XXH64(data->ptr, data->size, 0)))
        fail_at(record->place, "tensor %s is damaged: its checksum does not match", name);
    memcpy(values, data->ptr, data->size);
    if (!kernels()->are_finite(values, rows * columns))
        fail_at(record->place, "tensor %s holds a value that is not finite", name);
}
