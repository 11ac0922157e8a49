#include "eval/execution.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "base/options.h"
#include "text/form_tokens.h"

enum { STEPS_PER_CHECK = 1000, LONGEST_VALUE = 1 << 20, HEAP_BYTES = 512 << 20 };

struct Database {
    sqlite3 *connection;
    size_t steps, most_steps;
};

// Rows are hashed as they come, so a huge result takes no memory.
typedef struct {
    size_t rows;
    uint64_t in_order, in_any_order;
} Result;

static int is_past_limit(void *context) {
    Database *database = context;
    return (database->steps += STEPS_PER_CHECK) > database->most_steps;
}

static int authorise(void *, int action, const char *, const char *second, const char *,
                     const char *) {
    if (action == SQLITE_FUNCTION)
        return is_one_of("load_extension|fts3_tokenizer", second) ? SQLITE_DENY : SQLITE_OK;
    return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE
               ? SQLITE_OK
               : SQLITE_DENY;
}

Database *database_open(const char *path, size_t most_steps) {
    Database *database = allocate(1, sizeof *database);
    database->most_steps = most_steps;
    Buffer name = {}; // never a URI, nor the name of a temporary database
    buffer_format(&name, "%s%s", *path == '/' ? "" : "./", path);
    if (sqlite3_open_v2(name.text, &database->connection, SQLITE_OPEN_READONLY, nullptr) !=
            SQLITE_OK ||
        sqlite3_exec(database->connection,
                     "PRAGMA temp_store = MEMORY; SELECT count(*) FROM sqlite_master", nullptr,
                     nullptr, nullptr) != SQLITE_OK)
        fail("cannot read the database %s: %s", path, sqlite3_errmsg(database->connection));
    buffer_free(&name);
    sqlite3 *connection = database->connection;
    sqlite3_hard_heap_limit64(HEAP_BYTES);
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    sqlite3_limit(connection, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DML, 1,
                      nullptr); // "texas" is a string, as in MySQL
    sqlite3_set_authorizer(connection, authorise, nullptr);
    sqlite3_progress_handler(connection, STEPS_PER_CHECK, is_past_limit, database);
    return database;
}

void database_close(Database *database) {
    sqlite3_close(database->connection);
    free(database);
}

// 2 and 2.0 are the same number, and so are sums that differ only by rounding.
static uint64_t row_hash(sqlite3_stmt *statement) {
    uint64_t hash = 0;
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        char number[32];
        int type = sqlite3_column_type(statement, i);
        if (type == SQLITE_INTEGER)
            snprintf(number, sizeof number, "%lld", sqlite3_column_int64(statement, i));
        if (type == SQLITE_FLOAT)
            snprintf(number, sizeof number, "%.14g", sqlite3_column_double(statement, i));
        if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
            hash = XXH64(number, strlen(number), hash);
        } else {
            const void *bytes = sqlite3_column_blob(statement, i);
            hash = XXH64(bytes, (size_t)sqlite3_column_bytes(statement, i), hash + (uint64_t)type);
        }
    }
    return hash;
}

static bool run(Database *database, const char *sql, Result *result) {
    sqlite3_stmt *statement;
    const char *rest;
    *result = (Result){};
    database->steps = 0;
    if (sqlite3_prepare_v2(database->connection, sql, -1, &statement, &rest) != SQLITE_OK ||
        !statement)
        return false;
    int status = rest[strspn(rest, "; \t\r\n")] || !sqlite3_stmt_readonly(statement) ? SQLITE_ERROR
                                                                                     : SQLITE_ROW;
    while (status == SQLITE_ROW && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        uint64_t hash = row_hash(statement);
        result->rows++;
        result->in_order = XXH64(&hash, sizeof hash, result->in_order);
        result->in_any_order += hash;
    }
    sqlite3_finalize(statement);
    return status == SQLITE_DONE;
}

static bool is_ordered(const char *sql) {
    int depth = 0;
    for (FormScanner scanner = {.form = sql}; form_next(&scanner);) {
        const char *token = sql + scanner.token.start;
        depth += (*token == '(') - (*token == ')');
        if (!depth && scanner.token.end - scanner.token.start == 5 &&
            strncasecmp(token, "order", 5) == 0)
            return true;
    }
    return false;
}

Execution execute_both(Database *database, const char *gold, const char *prediction) {
    Result wanted, given;
    if (!run(database, gold, &wanted))
        return GOLD_FAILS;
    if (prediction && strcmp(prediction, gold) == 0)
        return ROWS_AGREE;
    if (!prediction || !run(database, prediction, &given) || wanted.rows != given.rows)
        return ROWS_DIFFER;
    bool agree = is_ordered(gold) ? wanted.in_order == given.in_order
                                  : wanted.in_any_order == given.in_any_order;
    return agree ? ROWS_AGREE : ROWS_DIFFER;
}
