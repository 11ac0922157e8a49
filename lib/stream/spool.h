// Records held in memory, packed, for tools that must see all their input before they write.
#pragma once

#include "stream/record.h"
#include "stream/writer.h"

typedef struct {
    size_t offset;
    Place place;
} SpoolEntry;

// Starts zeroed.
typedef struct {
    LIST(SpoolEntry) entries;
    msgpack_sbuffer bytes;
    Record view;
} Spool;

void spool_add(Spool *spool, const Record *record);
void spool_add_packed(Spool *spool, const char *bytes, size_t length, Place place);
size_t spool_count(const Spool *spool);

// The record lasts until the next call on this spool. Changing it does not change the spool.
Record *spool_get(Spool *spool, size_t position);

// The same in a record of the caller's, which lasts until the spool changes.
void spool_view(const Spool *spool, size_t position, Record *record);

void spool_write(Spool *spool, Writer *writer);
void spool_clear(Spool *spool);
void spool_free(Spool *spool);
