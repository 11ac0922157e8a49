// Which tables an SQL query's names refer to.
#pragma once

#include "base/memory.h"
#include "form/tree.h"

typedef struct {
    const char *name, *table; // an alias, or else the same
} Source;

// One SELECT, or any other list. Ends with free(sources.items).
typedef struct Scope {
    LIST(Source) sources;
    const char *selected; // if that is one column, and the conditions have no OR
    bool may_grow;        // its FROM, or an outer one, may not be written yet
    const struct Scope *outer;
} Scope;

// Reads up to the list's end, or its next UNION or the like. `is_open` if more may be written.
Scope scope_from(const Node *first, const Scope *outer, bool is_open);

// The table of a name's qualifier. Null if it has none, or that is not in scope.
const char *qualifying_table(const Scope *scope, const char *name);

// The name after AS, or in `FROM city c` after the table. The nodes before it may be null.
bool is_alias(const Node *two_before, const Node *before, const Node *node);

// `town` may be `shop.town`.
bool may_be_same_column(const char *a, const char *b);

// These take null too.
bool is_name(const Node *node);
bool starts_tables(const Node *node);
bool starts_another_query(const Node *node);
