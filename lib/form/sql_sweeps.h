// Finding each UPDATE, DELETE, TRUNCATE or DROP that nothing keeps from changing every row.
#pragma once

#include "base/arena.h"
#include "base/memory.h"

// Adds "delete book" for a statement without a condition, and "delete book where id > ? or old" for
// one whose condition may always hold.
void sql_sweeps(const char *query, Arena *arena, TextList *sweeps);
