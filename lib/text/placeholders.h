// Filling named placeholders, such as a template's `city0` or an entity's marker.
#pragma once

#include "base/arena.h"
#include "base/memory.h"

typedef struct {
    const char *name, *value;
} Placeholder;

typedef LIST(Placeholder) Placeholders;

// A name counts where no letter comes before it and no digit after it, so `var1` is not found in
// `var10`. The longest name wins, and values are not searched again.
[[gnu::returns_nonnull]] const char *fill_placeholders(Arena *arena, const char *text,
                                                       const Placeholders *placeholders);

// The first place where it counts, or null.
const char *find_placeholder(const char *text, const char *name);
