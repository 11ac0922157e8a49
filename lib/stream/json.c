#include "stream/json.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "stream/extent.h"

static const char escape_key[] = "$msgpack", hex_digits[] = "0123456789abcdef";

enum { SHORT_DIGITS = 15, EXACT_DIGITS = 17, MAX_NESTING = 32 };

static json_t *escaped(const Value *value) {
    msgpack_sbuffer packed = {};
    value_pack(value, &packed);
    char *hex = allocate(packed.size, 2);
    for (size_t i = 0; i < packed.size; i++) {
        hex[2 * i] = hex_digits[(uint8_t)packed.data[i] >> 4];
        hex[2 * i + 1] = hex_digits[packed.data[i] & 15];
    }
    json_t *json = json_pack("{s:s%}", escape_key, hex, 2 * packed.size);
    free(hex);
    msgpack_sbuffer_destroy(&packed);
    return json;
}

static json_t *real_json(double number, int *digits) {
    if (*digits != EXACT_DIGITS) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", SHORT_DIGITS, number);
        *digits = strtod(text, nullptr) == number ? *digits : EXACT_DIGITS;
    }
    return json_real(number);
}

static json_t *to_json(const Value *value, int *digits);

static json_t *map_json(const Value *map, int *digits) {
    json_t *object = json_object();
    for (size_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *field = &map->via.map.ptr[i];
        const msgpack_object_str *key = &field->key.via.str;
        const char *bytes = key->size ? key->ptr : "";
        if (field->key.type == MSGPACK_OBJECT_STR && utf8_is_text(bytes, key->size))
            json_object_setn_new_nocheck(object, bytes, key->size, to_json(&field->val, digits));
    }
    if (json_object_size(object) == map->via.map.size && !json_object_get(object, escape_key))
        return object;
    json_decref(object);
    return nullptr;
}

// Null if JSON has no such value.
static json_t *plain_json(const Value *value, int *digits) {
    switch (value->type) {
    case MSGPACK_OBJECT_NIL:
        return json_null();
    case MSGPACK_OBJECT_BOOLEAN:
        return json_boolean(value->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return value->via.u64 <= INT64_MAX ? json_integer(value->via.i64) : nullptr;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return json_integer(value->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return real_json(value->via.f64, digits);
    case MSGPACK_OBJECT_STR: {
        const char *bytes = value->via.str.size ? value->via.str.ptr : "";
        size_t size = value->via.str.size;
        return is_ascii(bytes, size) ? json_stringn_nocheck(bytes, size)
                                     : json_stringn(bytes, size);
    }
    case MSGPACK_OBJECT_ARRAY: {
        json_t *array = json_array();
        for (size_t i = 0; i < value->via.array.size; i++)
            json_array_append_new(array, to_json(&value->via.array.ptr[i], digits));
        return array;
    }
    case MSGPACK_OBJECT_MAP:
        return map_json(value, digits);
    default:
        return nullptr;
    }
}

static json_t *to_json(const Value *value, int *digits) {
    json_t *json = plain_json(value, digits);
    return json ? json : escaped(value);
}

void value_add_json(Buffer *out, const Value *value) {
    int digits = SHORT_DIGITS;
    json_t *json = to_json(value, &digits);
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION((size_t)digits);
    size_t length = 0;
    do { // the first try tells how much room it takes
        out->text = reserve(out->text, &out->capacity, out->length + length + 1, 1);
        length = json_dumpb(json, out->text + out->length, out->capacity - out->length, flags);
    } while (out->length + length >= out->capacity);
    if (!length)
        fail("out of memory");
    out->text[out->length += length] = '\0';
    json_decref(json);
}

void value_format(Buffer *out, const Value *value) {
    buffer_add(out, "", 0);
    if (value && value->type == MSGPACK_OBJECT_STR)
        buffer_add(out, value->via.str.ptr, value->via.str.size);
    else if (value)
        value_add_json(out, value);
}

const char *record_format(Record *record, const char *key) {
    Buffer text = {};
    value_format(&text, record_get(record, key));
    return buffer_finish(&text, &record->arena);
}

static Value unescaped(Record *owner, const json_t *hex) {
    const char *digits = json_string_value(hex);
    size_t length = json_string_length(hex) / 2;
    char *bytes = arena_allocate(&owner->arena, length, 1);
    if (!length || strspn(digits, hex_digits) != 2 * length || digits[2 * length])
        fail_at(owner->place, "%s must hold pairs of hexadecimal digits", escape_key);
    for (size_t i = 0; i < length; i++, digits += 2)
        bytes[i] = (char)((strchr(hex_digits, digits[0]) - hex_digits) << 4 |
                          (strchr(hex_digits, digits[1]) - hex_digits));
    if (!extent_measure(&(Extent){}, bytes, length, owner->place))
        fail_at(owner->place, "%s holds a value that is cut short", escape_key);
    return value_unpack(owner, bytes, length);
}

static Value from_json(Record *owner, json_t *json, size_t depth);

static Value container_from_json(Record *owner, json_t *json, size_t depth) {
    if (depth == MAX_NESTING)
        fail_at(owner->place, "nested deeper than the limit of %d", MAX_NESTING);
    if (json_object_size(json) == 1 && json_object_get(json, escape_key))
        return unescaped(owner, json_object_get(json, escape_key));
    if (json_is_array(json)) {
        Value array = value_array(owner, json_array_size(json));
        for (size_t i = 0; i < array.via.array.size; i++)
            array.via.array.ptr[i] = from_json(owner, json_array_get(json, i), depth + 1);
        return array;
    }
    Value map = value_map(owner, json_object_size(json));
    const char *key;
    json_t *item;
    json_object_foreach(json, key, item) {
        value_map_add(&map, arena_copy(&owner->arena, key), from_json(owner, item, depth + 1));
    }
    return map;
}

static Value from_json(Record *owner, json_t *json, size_t depth) {
    if (json_is_object(json) || json_is_array(json))
        return container_from_json(owner, json, depth);
    if (json_is_string(json)) {
        size_t length = json_string_length(json);
        const char *copy = arena_text(&owner->arena, json_string_value(json), length);
        return (Value){.type = MSGPACK_OBJECT_STR, .via.str = {(uint32_t)length, copy}};
    }
    if (json_is_integer(json) && json_integer_value(json) < 0)
        return (Value){.type = MSGPACK_OBJECT_NEGATIVE_INTEGER,
                       .via.i64 = json_integer_value(json)};
    if (json_is_integer(json))
        return value_size((size_t)json_integer_value(json));
    if (json_is_real(json))
        return value_number(json_real_value(json));
    return json_is_null(json) ? (Value){} : value_bool(json_is_true(json));
}

void record_from_json(Record *record, const char *text, size_t length) {
    json_error_t error;
    json_t *json = json_loadb(text, length, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    if (!json)
        fail_at(record->place, "not valid JSON: %s", error.text);
    record_reset(record, nullptr);
    Value map = from_json(record, json, 0);
    json_decref(json);
    if (map.type != MSGPACK_OBJECT_MAP)
        fail_at(record->place, "each line must hold one JSON object");
    for (size_t i = 0; i < map.via.map.size; i++)
        PUSH(&record->fields, map.via.map.ptr[i]);
}
