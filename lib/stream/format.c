#include "stream/format.h"

void describe_header(Record *record) {
    record_reset(record, "header");
    record_set_text(record, "format", "sempipe");
    record_set(record, "version", value_size(FORMAT_VERSION));
}

void check_header(const Record *header) {
    size_t version = record_need_size(header, "version");
    if (version < 1 || version > FORMAT_VERSION)
        fail_at(header->place, "format version %zu, but this sempipe reads only up to version %d",
                version, FORMAT_VERSION);
}
