// Finding each UPDATE or DELETE that nothing keeps from changing every row.
#pragma once

#include "base/memory.h"
#include "form/tree.h"

// Adds "delete book" for a statement without a condition, and "delete book where" for one whose
// condition may always hold.
void sql_sweeps(const Tree *query, TextList *sweeps);
