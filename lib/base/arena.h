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
[[gnu::returns_nonnull]] void *arena_allocate(Arena *arena, size_t count, size_t size);
[[gnu::returns_nonnull]] void *arena_zeroed(Arena *arena, size_t count, size_t size);

// `items` may be null if there are none.
[[gnu::returns_nonnull]] void *arena_duplicate(Arena *arena, const void *items, size_t count,
                                               size_t size);

// A NUL-terminated copy of `length` bytes.
[[gnu::returns_nonnull]] char *arena_text(Arena *arena, const char *text, size_t length);

// The same for a whole string.
[[gnu::returns_nonnull]] char *arena_copy(Arena *arena, const char *text);

// One string after the other.
[[gnu::returns_nonnull]] char *arena_join(Arena *arena, const char *first, const char *second);

void arena_reset(Arena *arena);
void arena_free(Arena *arena);
