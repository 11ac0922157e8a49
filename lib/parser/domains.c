#include "parser/domains.h"

void domains_add(Domains *domains, const char *domain, const char *symbol) {
    size_t number = names_add(&domains->names, domain);
    if (number == domains->symbols.count)
        PUSH(&domains->symbols, (Names){});
    names_add(&domains->symbols.items[number], symbol);
}

void domains_extend(Domains *to, const Domains *from) {
    for (size_t d = 0; d < from->symbols.count; d++)
        for (size_t i = 0; i < from->symbols.items[d].list.count; i++)
            domains_add(to, from->names.list.items[d], from->symbols.items[d].list.items[i]);
}

size_t domain_number(const Domains *domains, const char *name) {
    size_t number = name ? names_find(&domains->names, name) : NO_NAME;
    return number == NO_NAME ? domains->usual : number;
}

bool *shared_symbols(const Domains *domains, const Vocabulary *vocabulary, Arena *arena) {
    size_t size = vocabulary_size(vocabulary, SYMBOLS), *users = allocate(size, sizeof *users),
           count = domains->symbols.count;
    for (size_t d = 0; d < count; d++) {
        const TextList *own = &domains->symbols.items[d].list;
        for (size_t i = 0; i < own->count; i++)
            users[vocabulary_id(vocabulary, SYMBOLS, own->items[i])]++;
    }
    bool *shared = arena_zeroed(arena, size, sizeof *shared);
    shared[TOKEN_END] = true;
    for (size_t id = RESERVED_TOKENS; id < size; id++)
        shared[id] = !count || (users[id] >= 2 && 2 * users[id] + 1 >= count);
    free(users);
    return shared;
}

void offer_own_symbols(const Domains *domains, size_t domain, const Vocabulary *vocabulary,
                       bool *offered) {
    if (!domains->symbols.count)
        return;
    const TextList *own = &domains->symbols.items[domain].list;
    for (size_t i = 0; i < own->count; i++) {
        size_t id = vocabulary_id(vocabulary, SYMBOLS, own->items[i]);
        offered[id] |= id >= RESERVED_TOKENS;
    }
}

Value domains_value(Record *owner, const Domains *domains) {
    Value map = value_map(owner, domains->symbols.count);
    for (size_t d = 0; d < domains->symbols.count; d++)
        value_map_add(&map, domains->names.list.items[d],
                      value_texts(owner, &domains->symbols.items[d].list));
    return map;
}

void domains_read_map(Domains *domains, Record *record, const char *key) {
    const msgpack_object_map *map = &record_need(record, key, MSGPACK_OBJECT_MAP)->via.map;
    for (size_t d = 0; d < map->size; d++) {
        const Value *symbols = &map->ptr[d].val;
        const char *name = value_as_text(record, &map->ptr[d].key, key);
        for (size_t i = 0; symbols->type == MSGPACK_OBJECT_ARRAY && i < symbols->via.array.size;
             i++)
            domains_add(domains, name, value_as_text(record, &symbols->via.array.ptr[i], key));
    }
}

void domains_describe(Record *record, const Domains *domains) {
    if (!domains->symbols.count)
        return;
    record_set(record, "domains", domains_value(record, domains));
    record_set_text(record, "domain", domains->names.list.items[domains->usual]);
}

void domains_read(Domains *domains, Record *record) {
    if (!record_get(record, "domains"))
        return;
    domains_read_map(domains, record, "domains");
    domains->usual = domain_number(domains, record_need_text(record, "domain"));
}

void domains_free(Domains *domains) {
    for (size_t d = 0; d < domains->symbols.count; d++)
        names_free(&domains->symbols.items[d]);
    free(domains->symbols.items);
    names_free(&domains->names);
}
