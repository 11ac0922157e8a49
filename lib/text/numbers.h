// Numbers as people type them.
#pragma once

#include "base/arena.h"

// "$1,299.50", "#12", "15%" and "−4" give 1299.50, 12, 15 and -4. Any other word stays as it is,
// and so does one with a unit, since 5k is not 5.
[[gnu::returns_nonnull]] const char *plain_number(Arena *arena, const char *word);
