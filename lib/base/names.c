#include "base/names.h"

#include <string.h>
#include <xxhash.h>

#include "base/error.h"

#define HASH_FUNCTION(key, length, hash) ((hash) = (unsigned)XXH3_64bits(key, length))
#define uthash_fatal(message) fail("%s", message)
#include <uthash.h>

typedef struct NameEntry {
    size_t number;
    UT_hash_handle hh;
} NameEntry;

size_t names_find(const Names *names, const char *name) {
    NameEntry *entry;
    HASH_FIND_STR(names->index, name, entry);
    return entry ? entry->number : NO_NAME;
}

size_t names_add(Names *names, const char *name) {
    size_t number = names_find(names, name);
    if (number != NO_NAME)
        return number;
    size_t length = strlen(name);
    const char *copy = arena_text(&names->arena, name, length);
    NameEntry *entry = arena_allocate(&names->arena, 1, sizeof *entry);
    entry->number = names->list.count;
    HASH_ADD_KEYPTR(hh, names->index, copy, (unsigned)length, entry);
    PUSH(&names->list, copy);
    return entry->number;
}

void names_free(Names *names) {
    HASH_CLEAR(hh, names->index);
    free(names->list.items);
    arena_free(&names->arena);
    *names = (Names){};
}

void names_extend(Names *to, const Names *from) {
    for (size_t i = 0; i < from->list.count; i++)
        names_add(to, from->list.items[i]);
}
