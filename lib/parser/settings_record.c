#include "parser/settings.h"

#include <stdio.h>

#include "stream/provenance.h"

Value settings_value(Record *owner, Settings settings) {
    Option table[SETTINGS_TABLE_SIZE];
    settings_options(&settings, table);
    Value map = value_map(owner, SETTINGS_TABLE_SIZE);
    for (const Option *option = table; option->name; option++)
        value_map_add(&map, option->name, option_value(owner, option));
    return map;
}

static void read_setting(Record *owner, Option *table, const char *name, const Value *value) {
    Option *option = option_find(table, name);
    if (!option)
        fail_at(owner->place, "the model has a setting '%s', which needs a newer sempipe", name);
    char number[32];
    if (!option->choice)
        snprintf(number, sizeof number, "%.17g", value_as_number(owner, value, name));
    const char *text = option->choice ? value_as_text(owner, value, name) : number;
    if (!option_set(option, text))
        fail_at(owner->place, "the model's '%s' is %s, which this sempipe cannot use", name, text);
    option->given = true;
}

Settings settings_read(Record *owner, const Value *map) {
    Settings settings = {};
    Option table[SETTINGS_TABLE_SIZE];
    settings_options(&settings, table);
    for (size_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *field = &map->via.map.ptr[i];
        read_setting(owner, table, value_as_text(owner, &field->key, "settings"), &field->val);
    }
    settings_resolve(table, nullptr);
    return settings;
}
