// What the training queries show of a database: which values each column holds, and which flaws
// a right query can have.
#pragma once

#include "base/names.h"
#include "form/sql.h"
#include "link/patterns.h"
#include "stream/record.h"

// Starts zeroed.
typedef struct {
    size_t queries, flawed[SQL_FLAWS];
    Names sweeps;        // as sql_sweeps names them
    bool knows_sweeps;   // a model from before 0.6.0 does not
    Wildcards wildcards; // those that a question passed on to a pattern
    Names columns, values, column_pairs;
    LIST(struct Column) by_column;
    LIST(struct Holders) by_value;
    SizeList shared; // values that each pair of columns have in common
} Schema;

// A form that is not SQL counts as a query with broken syntax.
void schema_learn(Schema *schema, const char *form, Arena *scratch);

// Values that `to` has keep their counts, so that training twice on one set changes nothing.
void schema_extend(Schema *to, const Schema *from);

// If most of the forms were SQL.
static inline bool schema_applies(const Schema *schema) {
    return schema->queries > 2 * schema->flawed[BROKEN_SYNTAX];
}

// How much to take from the log probability of a query, or of the start of one.
double schema_doubt(const Schema *schema, const char *query, bool is_whole, Arena *scratch);

// True if the query may change every row of a table, and training had none like it.
bool schema_rules_out(const Schema *schema, const char *query, Arena *scratch);

// As the model's fields `schema`, `sweeps` and `wildcards`, which are absent unless it applies.
void schema_describe(Record *record, const Schema *schema);
void schema_read(Schema *schema, Record *record);

void schema_free(Schema *schema);
