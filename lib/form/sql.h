// Reading an SQL query for the values that it asks about, and for signs that it is wrong.
#pragma once

#include "base/memory.h"
#include "form/tree.h"

typedef enum {
    UNDECLARED_TABLE, // `a.x` with no `a` in scope
    REPEATED_ALIAS,
    SELECTED_CONSTANT, // it selects only a column that it also sets equal to a value
    BROKEN_SYNTAX,     // a comparison without its sign or an operand, or no statement at all
    SQL_FLAWS
} SqlFlaw;

// A column compared with a string. The column is `table.column` if it was qualified, even by an
// alias.
typedef struct {
    const char *column, *value;
} Condition;

// Ends with free(conditions.items).
typedef struct {
    LIST(Condition) conditions;
    size_t flaws[SQL_FLAWS];
} SqlReading;

// Unless `is_whole`, what the rest of the query could mend is no flaw.
SqlReading sql_read(const Tree *query, bool is_whole);
