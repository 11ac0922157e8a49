// Execution accuracy: whether two SQL queries give the same rows. The database is only ever read.
#pragma once

#include <stddef.h>

typedef struct Database Database;

// A query that takes more than `most_steps` of SQLite's virtual machine fails.
Database *database_open(const char *path, size_t most_steps);
void database_close(Database *database);

typedef enum { GOLD_FAILS, ROWS_DIFFER, ROWS_AGREE } Execution;

// The order of rows counts only if the gold query ends with ORDER BY. `prediction` may be null.
Execution execute_both(Database *database, const char *gold, const char *prediction);
