// Records as JSON and back, without loss. A value that JSON cannot hold, such as a tensor's bytes,
// becomes {"$msgpack": "<its MessagePack bytes in hexadecimal>"}.
#pragma once

#include "base/buffer.h"
#include "stream/record.h"

void value_add_json(Buffer *out, const Value *value);

// As a person would read it: a string as it is, nothing for null, and the rest as JSON.
void value_format(Buffer *out, const Value *value);
[[gnu::returns_nonnull]] const char *record_format(Record *record, const char *key);

// Replaces the record's fields with those of a JSON object. Fails at record->place.
void record_from_json(Record *record, const char *text, size_t length);
