// SQL's quoted names: "Unit Price", `order` and [dbo]. Masking swaps their quotes, spaces and
// punctuation for control characters, byte for byte, so that each is read as one plain name.
#pragma once

#include "text/words.h"

enum { FIRST_MASK = 0x0e, BACKQUOTE_MASK = 0x0f, LAST_QUOTE_MASK = 0x10, LAST_MASK = 0x1f };

static inline bool is_mask(char byte) {
    return byte >= FIRST_MASK && byte <= LAST_MASK;
}

static inline bool opens_masked_name(char byte) {
    return byte >= FIRST_MASK && byte <= LAST_QUOTE_MASK;
}

// With their quotes. Ends with free(items).
SpanList quoted_names(const char *query, Arena *arena);

void mask_name(char *query, Span name);

// The query itself if it has no such name.
[[gnu::returns_nonnull]] const char *with_masked_names(const char *query, Arena *arena);

// In place, for a token outside strings.
void unmask_names(char *token);
