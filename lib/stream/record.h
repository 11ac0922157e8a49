// One map of a stream. Fields keep their order, and those nobody touches pass through unchanged.
#pragma once

#include <msgpack.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"

typedef msgpack_object Value;

// Starts zeroed. Strings and values got from a record last until it is reset or read over.
typedef struct {
    LIST(msgpack_object_kv) fields;
    Place place; // for messages: fail_at(record->place, ...)
    Arena arena; // also for the caller's use
    msgpack_zone *zone;
} Record;

// Empties the record, keeping its memory, and sets its kind unless that is null.
void record_reset(Record *record, const char *kind);
void record_free(Record *record);

// The whole record as a map.
Value record_as_value(const Record *record);

// Makes the record a view of one packed map, whose bytes must outlive the view.
void record_unpack(Record *record, const char *bytes, size_t length, Place place);
void record_pack(const Record *record, msgpack_sbuffer *out);

// The same for any value. Measure foreign bytes with extent_measure first.
Value value_unpack(Record *owner, const char *bytes, size_t length);
void value_pack(const Value *value, msgpack_sbuffer *out);

// Null if the field is absent or nil.
const Value *record_get(const Record *record, const char *key);

// True if the field is exactly this text.
bool record_has_text(const Record *record, const char *key, const char *text);
bool record_is(const Record *record, const char *kind);

// Null if the field is absent. Fails unless it is valid text.
const char *record_text(Record *record, const char *key);

// True if the field is there and is not false, "", or an empty array or map.
bool record_has(const Record *record, const char *key);

// These fail if the field is absent or of another type.
const Value *record_need(const Record *record, const char *key, msgpack_object_type type);
[[gnu::returns_nonnull]] const char *record_need_text(Record *record, const char *key);
double record_need_number(const Record *record, const char *key);
size_t record_need_size(const Record *record, const char *key);

// The key is not copied, and neither is what a Value points to. The text is.
void record_set(Record *record, const char *key, Value value);
void record_add(Record *record, const char *key, Value value); // a key that it lacks
void record_set_text(Record *record, const char *key, const char *text);
void record_remove(Record *record, const char *key);

// Reading nested values. `what` names the value in messages.
const Value *value_get(const Value *map, const char *key);
[[gnu::returns_nonnull]] const char *value_as_text(Record *owner, const Value *value,
                                                   const char *what);
[[gnu::returns_nonnull]] const char *value_text_at(Record *owner, const Value *map,
                                                   const char *key);
double value_as_number(const Record *owner, const Value *value, const char *what);

// Making values. Those with an owner live in its arena.
Value value_text(Record *owner, const char *text);
Value value_text_view(const char *text); // not copied
Value value_number(double number);
Value value_size(size_t size);
Value value_bool(bool truth);
Value value_bytes(const void *bytes, size_t length);
Value value_array(Record *owner, size_t count); // fill via.array.ptr[]
Value value_floats(Record *owner, const float *values, size_t count);
Value value_texts(Record *owner, const TextList *texts);
Value value_map(Record *owner, size_t capacity); // empty; fill with value_map_add
void value_map_add(Value *map, const char *key, Value value);

// Adds the strings of an array.
void names_read(Names *names, Record *owner, const char *key);
