// Ways to make an SQL query simpler. A part that describes some rows goes, and a value names them:
//   x IN (SELECT y FROM ...)                     becomes  x = value
//   SELECT a.z FROM a, b WHERE a.x = b.y ...     becomes  SELECT a.z FROM a WHERE a.x = value
//   SELECT z FROM a WHERE n = (SELECT MAX(...))  becomes  SELECT z FROM a WHERE key = value
// Or a condition just goes, unless it is a join or compares with a string.
#pragma once

#include "form/sql_tokens.h"

typedef struct {
    SqlTokens rest; // the text is null where the value goes
    SqlTokens gone;
    bool takes_value;
    SqlToken columns[2]; // the value's, and the one that it was compared with
} Cut;

enum { MOST_CUTS = 6 };

typedef struct {
    Cut items[MOST_CUTS];
    size_t count;
} Cuts;

// If the query asks for one column of the highest or lowest row of one table, that; else null.
const SqlToken *superlative_column(SqlTokens query);

// `key` is the column that names the rows of that table, or null.
Cuts sql_cuts(SqlTokens query, const char *key, Arena *arena);
