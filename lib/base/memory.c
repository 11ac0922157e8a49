#include "base/memory.h"

#include <string.h>

#include "base/error.h"

static void *checked(void *block) {
    if (!block)
        fail("out of memory");
    return block;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(max_size(count, 1), size));
}

void *reallocate(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, max_size(count, 1), size));
}

char *copy_text(const char *text) {
    return checked(strdup(text));
}

void *reserve(void *block, size_t *capacity, size_t count, size_t size) {
    if (block && count <= *capacity)
        return block;
    *capacity = max_size(max_size(count, 8), *capacity * 2);
    return reallocate(block, *capacity, size);
}
