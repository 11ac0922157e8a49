#include "stream/writer.h"

#include <unistd.h>

#include "base/files.h"
#include "base/limits.h"
#include "stream/format.h"
#include "stream/provenance.h"
#include "stream/view.h"

enum { FLUSH_BYTES = 1 << 16 };

struct Writer {
    FILE *file;
    const char *name;
    msgpack_sbuffer pending;
    Record own;
    Preview *preview; // on a terminal, in place of the bytes
};

void writer_flush(Writer *writer) {
    if (writer->pending.size)
        fwrite(writer->pending.data, 1, writer->pending.size, writer->file);
    output_flush(writer->file, writer->name);
    msgpack_sbuffer_clear(&writer->pending);
}

Writer *writer_open(FILE *file, const char *name) {
    Writer *writer = allocate(1, sizeof *writer);
    *writer = (Writer){.file = file, .name = name};
    if (isatty(fileno(file)))
        writer->preview = preview_new(file);
    describe_header(&writer->own);
    writer_put(writer, &writer->own);
    return writer;
}

Writer *writer_open_stdout() {
    Writer *writer = writer_open(stdout, "standard output");
    writer_flush(writer);
    return writer;
}

void writer_put(Writer *writer, const Record *record) {
    if (writer->preview) {
        preview_add(writer->preview, record);
        return;
    }
    size_t before = writer->pending.size;
    record_pack(record, &writer->pending);
    if (writer->pending.size - before > MAX_RECORD_BYTES)
        fail_at(record->place, "a record is larger than the limit of %d MiB",
                MAX_RECORD_BYTES >> 20);
    if (writer->pending.size >= FLUSH_BYTES)
        writer_flush(writer);
}

void writer_finish(Writer *writer, const Command *command) {
    provenance_describe(&writer->own, command);
    writer_put(writer, &writer->own);
    record_reset(&writer->own, "end");
    writer_put(writer, &writer->own);
    if (writer->preview)
        preview_finish(writer->preview);
    writer_flush(writer);
    writer_abandon(writer);
}

void writer_abandon(Writer *writer) {
    msgpack_sbuffer_destroy(&writer->pending);
    record_free(&writer->own);
    free(writer);
}
