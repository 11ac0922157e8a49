#include "stream/reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "stream/extent.h"
#include "stream/format.h"

enum { READ_BYTES = 1 << 16 };

struct Reader {
    TextList paths;
    size_t next_path;
    FILE *file;
    Place place;
    bool inside; // between a header and its end
    char *bytes;
    size_t start, end, capacity; // bytes[start..end) are not yet used
    size_t record_length;        // of the last, which ends at `start`
    Record record;
};

Reader *reader_open(const TextList *paths) {
    Reader *reader = allocate(1, sizeof *reader);
    for (size_t i = 0; i < paths->count; i++)
        PUSH(&reader->paths, paths->items[i]);
    if (!paths->count)
        PUSH(&reader->paths, "-");
    return reader;
}

Reader *reader_open_file(const char *path) {
    return reader_open(&(TextList){.items = &path, .count = 1});
}

static Place whole_file(const Reader *reader) {
    return (Place){.source = reader->place.source};
}

static void open_next_file(Reader *reader) {
    const char *path = reader->paths.items[reader->next_path++];
    reader->file = input_open(path);
    reader->place = (Place){input_name(path), "record", 0};
    if (isatty(fileno(reader->file)))
        fail_usage("expected a stream, not a terminal: pipe one in, from `ingest` for instance");
}

// Takes what has arrived rather than waiting for a full buffer. False at the end of the file.
static bool read_more(Reader *reader) {
    if (reader->start) {
        reader->end -= reader->start;
        memmove(reader->bytes, reader->bytes + reader->start, reader->end);
        reader->start = 0;
    }
    reader->bytes = reserve(reader->bytes, &reader->capacity, reader->end + READ_BYTES, 1);
    ssize_t got = read(fileno(reader->file), reader->bytes + reader->end, READ_BYTES);
    if (got < 0)
        fail("cannot read %s: %s", reader->place.source, strerror(errno));
    reader->end += (size_t)got;
    return got > 0;
}

[[noreturn]] static void fail_not_a_record(const Reader *reader) {
    if (reader->place.number == 1)
        fail_at(whole_file(reader), "not a sempipe stream; text must go through `ingest` first");
    fail_at(reader->place, "not a MessagePack map: the stream is damaged, or has text mixed in");
}

// False at the end of the file.
static bool read_record(Reader *reader) {
    if (reader->start == reader->end && !read_more(reader))
        return false;
    reader->place.number++;
    if (!starts_a_map(reader->bytes[reader->start]))
        fail_not_a_record(reader);
    Extent extent = {};
    while (!extent_measure(&extent, reader->bytes + reader->start, reader->end - reader->start,
                           reader->place))
        if (!read_more(reader))
            fail_at(reader->place, "the stream is cut short in the middle of this record");
    record_unpack(&reader->record, reader->bytes + reader->start, extent.length, reader->place);
    reader->start += reader->record_length = extent.length;
    return true;
}

static void finish_file(Reader *reader) {
    if (!reader->place.number)
        fail_at(whole_file(reader),
                "empty, where a stream was expected; did an earlier tool fail?");
    if (reader->inside)
        fail_at(whole_file(reader),
                "the stream is cut short: no `end` after record %zu; did an earlier tool fail?",
                reader->place.number);
    input_close(reader->file);
    reader->file = nullptr;
}

static void begin_stream(Reader *reader) {
    if (reader->inside)
        fail_at(reader->place, "the stream is cut short: another begins before its `end`");
    check_header(&reader->record);
    reader->inside = true;
}

Record *reader_next(Reader *reader) {
    Record *record = &reader->record;
    while (reader->file || reader->next_path < reader->paths.count) {
        if (!reader->file)
            open_next_file(reader);
        if (!read_record(reader))
            finish_file(reader);
        else if (record_is(record, "header"))
            begin_stream(reader);
        else if (!reader->inside)
            fail_at(reader->place, "a sempipe stream must begin with a `header` record");
        else if (strcmp(record_need_text(record, "kind"), "end") == 0)
            reader->inside = false;
        else
            return record;
    }
    return nullptr;
}

void reader_spool(const Reader *reader, Spool *spool) {
    spool_add_packed(spool, reader->bytes + reader->start - reader->record_length,
                     reader->record_length, reader->record.place);
}

void reader_close(Reader *reader) {
    if (reader->file)
        input_close(reader->file);
    free(reader->paths.items);
    free(reader->bytes);
    record_free(&reader->record);
    free(reader);
}
