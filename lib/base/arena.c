#include "base/arena.h"

#include <stdckdint.h>
#include <string.h>
#include <sys/mman.h>

#include "base/error.h"
#include "base/memory.h"

// clang has the header only once its sanitizers are installed.
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

enum { CACHE_LINE = 64, SMALLEST_BLOCK = 4096, HUGE_PAGE = 2 << 20 };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    alignas(CACHE_LINE) char bytes[];
};

static void add_block(Arena *arena, size_t at_least) {
    size_t wanted = max_size(at_least, arena->capacity);
    bool is_huge = wanted >= HUGE_PAGE / 2;
    size_t whole = round_up(sizeof(ArenaBlock) + wanted, is_huge ? HUGE_PAGE : SMALLEST_BLOCK),
           size = whole - sizeof(ArenaBlock);
    ArenaBlock *block =
        whole < wanted ? nullptr : aligned_alloc(is_huge ? HUGE_PAGE : CACHE_LINE, whole);
    if (!block)
        fail("out of memory");
    if (is_huge) // a hint: fewer page faults
        madvise(block, whole, MADV_HUGEPAGE);
    block->older = arena->newest;
    block->size = size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    *arena = (Arena){.newest = block, .capacity = arena->capacity + size};
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (ckd_mul(&bytes, count, size))
        fail("out of memory");
    size_t start = bytes >= 4 * (size_t)CACHE_LINE ? round_up(arena->used, CACHE_LINE)
                                                   : round_up(arena->used, 8);
    if (!arena->newest || bytes > arena->newest->size - start) {
        add_block(arena, max_size(bytes, 1));
        start = 0;
    }
    arena->used = start + bytes;
    ASAN_UNPOISON_MEMORY_REGION(arena->newest->bytes + start, bytes);
    return arena->newest->bytes + start;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    return memset(arena_allocate(arena, count, size), 0, count * size);
}

void *arena_duplicate(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_allocate(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_copy(Arena *arena, const char *text) {
    return arena_text(arena, text, strlen(text));
}

char *arena_join(Arena *arena, const char *first, const char *second) {
    char *text = arena_allocate(arena, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(text, first), second);
    return text;
}

void arena_reset(Arena *arena) {
    if (!arena->newest)
        return;
    if (arena->newest->older) { // one block of the full size serves the next round
        size_t capacity = arena->capacity;
        arena_free(arena);
        add_block(arena, capacity);
    }
    ASAN_POISON_MEMORY_REGION(arena->newest->bytes, arena->used);
    arena->used = 0;
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (Arena){};
}
