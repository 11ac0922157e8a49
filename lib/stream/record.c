#include "stream/record.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"

Value value_text_view(const char *text) {
    return (Value){.type = MSGPACK_OBJECT_STR, .via.str = {(uint32_t)strlen(text), text}};
}

static bool is_text(const Value *value, const char *text, size_t length) {
    return value->type == MSGPACK_OBJECT_STR && value->via.str.size == length &&
           (!length ||
            (*value->via.str.ptr == *text && memcmp(value->via.str.ptr, text, length) == 0));
}

static msgpack_object_kv *find_field(msgpack_object_kv *fields, size_t count, const char *key) {
    for (size_t i = 0, length = strlen(key); i < count; i++)
        if (is_text(&fields[i].key, key, length))
            return &fields[i];
    return nullptr;
}

Value record_as_value(const Record *record) {
    return (Value){.type = MSGPACK_OBJECT_MAP,
                   .via.map = {(uint32_t)record->fields.count, record->fields.items}};
}

void record_reset(Record *record, const char *kind) {
    record->fields.count = 0;
    arena_reset(&record->arena);
    if (record->zone)
        msgpack_zone_clear(record->zone);
    if (kind)
        record_set_text(record, "kind", kind);
}

void record_free(Record *record) {
    free(record->fields.items);
    arena_free(&record->arena);
    msgpack_zone_free(record->zone);
    *record = (Record){};
}

Value value_unpack(Record *owner, const char *bytes, size_t length) {
    if (!owner->zone && !(owner->zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE)))
        fail("out of memory");
    Value value;
    if (msgpack_unpack(bytes, length, nullptr, owner->zone, &value) != MSGPACK_UNPACK_SUCCESS)
        fail_at(owner->place, "not valid MessagePack, or nested more than 32 deep");
    return value;
}

void record_unpack(Record *record, const char *bytes, size_t length, Place place) {
    record_reset(record, nullptr);
    record->place = place;
    Value map = value_unpack(record, bytes, length);
    for (size_t i = 0; i < map.via.map.size; i++)
        PUSH(&record->fields, map.via.map.ptr[i]);
}

void value_pack(const Value *value, msgpack_sbuffer *out) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, msgpack_sbuffer_write);
    if (msgpack_pack_object(&packer, *value) != 0)
        fail("out of memory");
}

void record_pack(const Record *record, msgpack_sbuffer *out) {
    Value map = record_as_value(record);
    value_pack(&map, out);
}

const Value *value_get(const Value *map, const char *key) {
    if (map->type != MSGPACK_OBJECT_MAP)
        return nullptr;
    const msgpack_object_kv *field = find_field(map->via.map.ptr, map->via.map.size, key);
    return field && field->val.type != MSGPACK_OBJECT_NIL ? &field->val : nullptr;
}

const Value *record_get(const Record *record, const char *key) {
    Value map = record_as_value(record);
    return value_get(&map, key);
}

bool record_has_text(const Record *record, const char *key, const char *text) {
    const Value *value = record_get(record, key);
    return value && is_text(value, text, strlen(text));
}

bool record_has(const Record *record, const char *key) {
    const Value *value = record_get(record, key);
    switch (value ? value->type : MSGPACK_OBJECT_NIL) {
    case MSGPACK_OBJECT_NIL:
        return false;
    case MSGPACK_OBJECT_BOOLEAN:
        return value->via.boolean;
    case MSGPACK_OBJECT_STR:
        return value->via.str.size > 0;
    case MSGPACK_OBJECT_ARRAY:
        return value->via.array.size > 0;
    case MSGPACK_OBJECT_MAP:
        return value->via.map.size > 0;
    default:
        return true;
    }
}

bool record_is(const Record *record, const char *kind) {
    return record_has_text(record, "kind", kind);
}

static const Value *present(const Record *owner, const Value *value, const char *what) {
    if (!value)
        fail_at(owner->place, "'%s' is missing", what);
    return value;
}

const char *value_as_text(Record *owner, const Value *value, const char *what) {
    if (present(owner, value, what)->type != MSGPACK_OBJECT_STR)
        fail_at(owner->place, "'%s' must be a string", what);
    if (!utf8_is_text(value->via.str.ptr, value->via.str.size))
        fail_at(owner->place, "'%s' is not UTF-8 text", what);
    return arena_text(&owner->arena, value->via.str.ptr, value->via.str.size);
}

const char *value_text_at(Record *owner, const Value *map, const char *key) {
    return value_as_text(owner, value_get(map, key), key);
}

double value_as_number(const Record *owner, const Value *value, const char *what) {
    switch (present(owner, value, what)->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return (double)value->via.u64;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return (double)value->via.i64;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return value->via.f64;
    default:
        fail_at(owner->place, "'%s' must be a number", what);
    }
}

const char *record_text(Record *record, const char *key) {
    const Value *value = record_get(record, key);
    return value ? value_as_text(record, value, key) : nullptr;
}

const Value *record_need(const Record *record, const char *key, msgpack_object_type type) {
    const Value *value = present(record, record_get(record, key), key);
    if (value->type != type)
        fail_at(record->place, "'%s' has the wrong type", key);
    return value;
}

const char *record_need_text(Record *record, const char *key) {
    return value_as_text(record, record_get(record, key), key);
}

double record_need_number(const Record *record, const char *key) {
    return value_as_number(record, record_get(record, key), key);
}

size_t record_need_size(const Record *record, const char *key) {
    double number = record_need_number(record, key);
    if (!(number >= 0 && number <= 0x1p53) || number != floor(number))
        fail_at(record->place, "'%s' must be a whole number, 0 or more", key);
    return (size_t)number;
}

void record_add(Record *record, const char *key, Value value) {
    PUSH(&record->fields, (msgpack_object_kv){value_text_view(key), value});
}

void record_set(Record *record, const char *key, Value value) {
    msgpack_object_kv *field = find_field(record->fields.items, record->fields.count, key);
    if (field)
        field->val = value;
    else
        record_add(record, key, value);
}

void record_set_text(Record *record, const char *key, const char *text) {
    record_set(record, key, value_text(record, text));
}

void record_remove(Record *record, const char *key) {
    size_t kept = 0;
    for (size_t i = 0; i < record->fields.count; i++)
        if (!is_text(&record->fields.items[i].key, key, strlen(key)))
            record->fields.items[kept++] = record->fields.items[i];
    record->fields.count = kept;
}

Value value_text(Record *owner, const char *text) {
    return value_text_view(arena_copy(&owner->arena, text));
}

Value value_number(double number) {
    return (Value){.type = MSGPACK_OBJECT_FLOAT64, .via.f64 = number};
}

Value value_size(size_t size) {
    return (Value){.type = MSGPACK_OBJECT_POSITIVE_INTEGER, .via.u64 = size};
}

Value value_bool(bool truth) {
    return (Value){.type = MSGPACK_OBJECT_BOOLEAN, .via.boolean = truth};
}

Value value_bytes(const void *bytes, size_t length) {
    return (Value){.type = MSGPACK_OBJECT_BIN, .via.bin = {(uint32_t)length, bytes}};
}

Value value_array(Record *owner, size_t count) {
    Value *items = arena_zeroed(&owner->arena, count, sizeof *items);
    return (Value){.type = MSGPACK_OBJECT_ARRAY, .via.array = {(uint32_t)count, items}};
}

Value value_floats(Record *owner, const float *values, size_t count) {
    Value array = value_array(owner, count);
    for (size_t i = 0; i < count; i++)
        array.via.array.ptr[i] = (Value){.type = MSGPACK_OBJECT_FLOAT32, .via.f64 = values[i]};
    return array;
}

Value value_texts(Record *owner, const TextList *texts) {
    Value array = value_array(owner, texts->count);
    for (size_t i = 0; i < texts->count; i++)
        array.via.array.ptr[i] = value_text(owner, texts->items[i]);
    return array;
}

Value value_map(Record *owner, size_t capacity) {
    msgpack_object_kv *fields = arena_allocate(&owner->arena, capacity, sizeof *fields);
    return (Value){.type = MSGPACK_OBJECT_MAP, .via.map = {0, fields}};
}

void value_map_add(Value *map, const char *key, Value value) {
    map->via.map.ptr[map->via.map.size++] = (msgpack_object_kv){value_text_view(key), value};
}

void names_read(Names *names, Record *owner, const char *key) {
    const msgpack_object_array *texts = &record_need(owner, key, MSGPACK_OBJECT_ARRAY)->via.array;
    for (size_t i = 0; i < texts->size; i++)
        names_add(names, value_as_text(owner, &texts->ptr[i], key));
}
