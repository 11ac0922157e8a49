// Allocation that never returns null, and growing arrays.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

// Zeroed.
[[gnu::returns_nonnull]] void *allocate(size_t count, size_t size);
[[gnu::returns_nonnull]] void *reallocate(void *block, size_t count, size_t size);
[[gnu::returns_nonnull]] char *copy_text(const char *text);

[[gnu::returns_nonnull]] void *enlarge(void *block, size_t *capacity, size_t count, size_t size);

// Returns `block`, moved if needed so that it holds `count` items. New items are not zeroed.
static inline void *reserve(void *block, size_t *capacity, size_t count, size_t size) {
    return block && count <= *capacity ? block : enlarge(block, capacity, count, size);
}

// A growing array, which starts zeroed and ends with free(list.items).
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define PUSH(list, ...)                                                                            \
    do {                                                                                           \
        (list)->items =                                                                            \
            reserve((list)->items, &(list)->capacity, (list)->count + 1, sizeof *(list)->items);   \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)

typedef LIST(const char *) TextList;
typedef LIST(size_t) SizeList;

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}
