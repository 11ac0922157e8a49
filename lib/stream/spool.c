#include "stream/spool.h"

void spool_add(Spool *spool, const Record *record) {
    PUSH(&spool->entries, (SpoolEntry){spool->bytes.size, record->place});
    record_pack(record, &spool->bytes);
}

void spool_add_packed(Spool *spool, const char *bytes, size_t length, Place place) {
    PUSH(&spool->entries, (SpoolEntry){spool->bytes.size, place});
    if (msgpack_sbuffer_write(&spool->bytes, bytes, length) != 0)
        fail("out of memory");
}

size_t spool_count(const Spool *spool) {
    return spool->entries.count;
}

void spool_view(const Spool *spool, size_t position, Record *record) {
    const SpoolEntry *entry = &spool->entries.items[position];
    size_t end = position + 1 < spool_count(spool) ? entry[1].offset : spool->bytes.size;
    record_unpack(record, spool->bytes.data + entry->offset, end - entry->offset, entry->place);
}

Record *spool_get(Spool *spool, size_t position) {
    spool_view(spool, position, &spool->view);
    return &spool->view;
}

void spool_write(Spool *spool, Writer *writer) {
    for (size_t i = 0; i < spool_count(spool); i++)
        writer_put(writer, spool_get(spool, i));
}

void spool_clear(Spool *spool) {
    spool->entries.count = 0;
    msgpack_sbuffer_clear(&spool->bytes);
}

void spool_free(Spool *spool) {
    free(spool->entries.items);
    msgpack_sbuffer_destroy(&spool->bytes);
    record_free(&spool->view);
    *spool = (Spool){};
}
