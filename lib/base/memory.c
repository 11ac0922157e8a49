#include "base/memory.h"

#include <string.h>

#include "base/error.h"

enum { FIRST_ITEMS = 8, FIRST_BYTES = 128 };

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

void *enlarge(void *block, size_t *capacity, size_t count, size_t size) {
    *capacity = max_size(max_size(count, size == 1 ? FIRST_BYTES : FIRST_ITEMS), *capacity * 2);
    return reallocate(block, *capacity, size);
}
