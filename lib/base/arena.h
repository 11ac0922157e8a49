// Memory that is released all at once, and reused without going back to the system.
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

// Starts zeroed.
typedef struct {
    ArenaBlock *newest;
    size_t used;     // bytes taken from the newest block
    size_t capacity; // bytes in all blocks
} Arena;

// Not zeroed. Large items start on a cache line.
void *arena_allocate(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

// `items` may be NULL if there are none.
void *arena_duplicate(Arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

// A NUL-terminated copy of `length` bytes.
char *arena_text(Arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));

// The same for a whole string.
char *arena_copy(Arena *arena, const char *text) __attribute__((returns_nonnull));

// One string after the other.
char *arena_join(Arena *arena, const char *first, const char *second)
    __attribute__((returns_nonnull));

void arena_reset(Arena *arena);
void arena_free(Arena *arena);
