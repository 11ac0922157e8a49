#include "link/schema.h"

#include <math.h>

#include "form/sql_scope.h"
#include "form/sql_sweeps.h"
#include "text/form_tokens.h"

// Chosen by cross-validation on training queries.
static constexpr double value_weight = 2;
static constexpr double most_value_doubt = 6;
static constexpr double unseen_share = 0.5;

// A few examples cannot show that a column has no other values, so this only breaks near ties.
static constexpr double most_new_value_doubt = 1.5;

// A value that is in more columns than this, such as "yes", says nothing of their kinship.
enum { MOST_KIN = 32 };

static const char *const flaw_names[SQL_FLAWS] = {"undeclared_table", "repeated_alias",
                                                  "selected_constant", "broken_syntax"};

typedef struct Column {
    size_t uses, values;
    size_t singles; // values that all the queries have just once
} Column;

typedef struct {
    size_t column, uses;
} Holder;

typedef struct Holders {
    LIST(Holder) list;
    size_t uses;
} Holders;

typedef struct {
    char text[48];
} PairKey;

static PairKey pair_key(size_t a, size_t b) {
    PairKey key;
    snprintf(key.text, sizeof key.text, "%zu %zu", min_size(a, b), max_size(a, b));
    return key;
}

static Holder *holder_among(const Holders *holders, size_t column) {
    for (size_t i = 0; i < holders->list.count; i++)
        if (holders->list.items[i].column == column)
            return &holders->list.items[i];
    return nullptr;
}

static void add_holder(Schema *schema, Holders *holders, Holder holder) {
    for (size_t i = 0; holders->list.count < MOST_KIN && i < holders->list.count; i++) {
        size_t pair = names_add(&schema->column_pairs,
                                pair_key(holder.column, holders->list.items[i].column).text);
        if (pair == schema->shared.count)
            PUSH(&schema->shared, 0);
        schema->shared.items[pair]++;
    }
    PUSH(&holders->list, holder);
    schema->by_column.items[holder.column].values++;
}

static void add_uses(Schema *schema, Condition condition, size_t uses, bool only_if_new) {
    size_t column = names_add(&schema->columns, condition.column),
           value = names_add(&schema->values, condition.value);
    if (column == schema->by_column.count)
        PUSH(&schema->by_column, (Column){});
    if (value == schema->by_value.count)
        PUSH(&schema->by_value, (Holders){});
    Holders *holders = &schema->by_value.items[value];
    Holder *holder = holder_among(holders, column);
    if (holder && only_if_new)
        return;
    if (holders->uses == 1)
        schema->by_column.items[holders->list.items[0].column].singles--;
    holders->uses += uses;
    schema->by_column.items[column].singles += holders->uses == 1;
    schema->by_column.items[column].uses += uses;
    if (holder)
        holder->uses += uses;
    else
        add_holder(schema, holders, (Holder){column, uses});
}

// Folded, without quotes or wildcards, and each once.
static SqlReading read_query(const Tree *query, bool is_whole) {
    Arena *arena = query->arena;
    SqlReading reading = sql_read(query, is_whole);
    Condition *all = reading.conditions.items;
    size_t kept = 0;
    for (size_t i = 0; i < reading.conditions.count; i++) {
        Span content = string_content(all[i].value, (Span){0, strlen(all[i].value)});
        const char *value = span_text(arena, all[i].value, content);
        all[kept] = (Condition){folded_word(arena, all[i].column), folded_word(arena, value)};
        size_t same = 0;
        while (strcmp(all[same].column, all[kept].column) != 0 ||
               strcmp(all[same].value, all[kept].value) != 0)
            same++;
        kept += same == kept;
    }
    reading.conditions.count = kept;
    return reading;
}

void schema_learn(Schema *schema, const char *form, Arena *scratch) {
    Tree tree = tree_parse(scratch, form);
    SqlReading reading =
        tree.style == SQL_STYLE ? read_query(&tree, true) : (SqlReading){.flaws[BROKEN_SYNTAX] = 1};
    schema->queries++;
    for (SqlFlaw flaw = 0; flaw < SQL_FLAWS; flaw++)
        schema->flawed[flaw] += reading.flaws[flaw] > 0;
    for (size_t i = 0; i < reading.conditions.count; i++)
        add_uses(schema, reading.conditions.items[i], 1, false);
    free(reading.conditions.items);
    TextList sweeps = {};
    sql_sweeps(form, scratch, &sweeps);
    for (size_t i = 0; i < sweeps.count; i++)
        names_add(&schema->sweeps, sweeps.items[i]);
    schema->knows_sweeps = true;
    free(sweeps.items);
}

void schema_extend(Schema *to, const Schema *from) {
    Record record = {};
    schema_describe(&record, from);
    schema_read(to, &record);
    record_free(&record);
}

// Good and Turing's estimate of the chance that its next value is new.
static double openness(Column column) {
    return ((double)column.singles + 0.5) / ((double)column.uses + 2);
}

static double new_value_doubt(const Schema *schema, Column column) {
    double best = openness(column);
    for (size_t i = 0; i < schema->by_column.count; i++)
        if (schema->by_column.items[i].values > 2)
            best = fmax(best, openness(schema->by_column.items[i]));
    return fmin(value_weight * log(best / openness(column)), most_new_value_doubt);
}

// A known value fits a column as far as that shares values with one that has held it.
static double value_doubt(const Schema *schema, Condition condition) {
    size_t number = names_find(&schema->columns, condition.column),
           value = names_find(&schema->values, condition.value);
    Column column = number == NO_NAME ? (Column){} : schema->by_column.items[number];
    if (value == NO_NAME)
        return new_value_doubt(schema, column);
    const Holders *holders = &schema->by_value.items[value];
    double fit = 0;
    for (size_t i = 0; i < holders->list.count; i++) {
        size_t other = holders->list.items[i].column;
        if (i == MOST_KIN ||
            may_be_same_column(condition.column, schema->columns.list.items[other]))
            return 0;
        size_t pair = names_find(&schema->column_pairs, pair_key(number, other).text),
               fewer = min_size(column.values, schema->by_column.items[other].values);
        double shared = pair == NO_NAME ? 0 : (double)schema->shared.items[pair];
        fit = fmax(fit, (shared + unseen_share) / (double)(fewer + 1));
    }
    return fmin(-value_weight * log(fit), most_value_doubt);
}

bool schema_rules_out(const Schema *schema, const char *query, Arena *scratch) {
    if (!schema_applies(schema) || !schema->knows_sweeps)
        return false;
    TextList sweeps = {};
    sql_sweeps(query, scratch, &sweeps);
    bool has_new = false;
    for (size_t i = 0; i < sweeps.count; i++)
        has_new |= names_find(&schema->sweeps, sweeps.items[i]) == NO_NAME;
    free(sweeps.items);
    return has_new;
}

double schema_doubt(const Schema *schema, const char *query, bool is_whole, Arena *scratch) {
    Tree tree = tree_parse(scratch, query);
    SqlReading reading = read_query(&tree, is_whole);
    double doubt = 0;
    for (SqlFlaw flaw = 0; flaw < SQL_FLAWS; flaw++)
        if (reading.flaws[flaw])
            doubt += log(((double)schema->queries + 1) / ((double)schema->flawed[flaw] + 1));
    for (size_t i = 0; i < reading.conditions.count; i++)
        doubt += value_doubt(schema, reading.conditions.items[i]);
    free(reading.conditions.items);
    return doubt;
}

void schema_describe(Record *record, const Schema *schema) {
    if (!schema_applies(schema))
        return;
    size_t count = 0;
    for (size_t i = 0; i < schema->by_value.count; i++)
        count += schema->by_value.items[i].list.count;
    Value map = value_map(record, SQL_FLAWS + 2), values = value_array(record, 3 * count),
          *next = values.via.array.ptr;
    for (size_t i = 0; i < schema->by_value.count; i++) {
        for (size_t k = 0; k < schema->by_value.items[i].list.count; k++) {
            Holder holder = schema->by_value.items[i].list.items[k];
            *next++ = value_text_view(schema->columns.list.items[holder.column]);
            *next++ = value_text_view(schema->values.list.items[i]);
            *next++ = value_size(holder.uses);
        }
    }
    value_map_add(&map, "queries", value_size(schema->queries));
    for (SqlFlaw flaw = 0; flaw < SQL_FLAWS; flaw++)
        value_map_add(&map, flaw_names[flaw], value_size(schema->flawed[flaw]));
    value_map_add(&map, "values", values);
    record_set(record, "schema", map);
    record_set_text(record, "wildcards", wildcards_text(schema->wildcards));
    if (schema->knows_sweeps)
        record_set(record, "sweeps", value_texts(record, &schema->sweeps.list));
}

static size_t count_between(const Record *record, const Value *value, size_t least, size_t most) {
    double count = value ? value_as_number(record, value, "schema") : -1;
    if (!(count >= (double)least && count <= (double)most))
        fail_at(record->place, "the model is damaged: 'schema' has a count out of range");
    return (size_t)count;
}

void schema_read(Schema *schema, Record *record) {
    if (!record_get(record, "schema"))
        return;
    const Value *map = record_need(record, "schema", MSGPACK_OBJECT_MAP),
                *values = value_get(map, "values");
    size_t queries = count_between(record, value_get(map, "queries"), 1, UINT32_MAX);
    schema->queries += queries;
    schema->wildcards |= wildcards_in(
        record_get(record, "wildcards") ? record_need_text(record, "wildcards") : "%_");
    if (record_get(record, "sweeps")) {
        names_read(&schema->sweeps, record, "sweeps");
        schema->knows_sweeps = true;
    }
    for (SqlFlaw flaw = 0; flaw < SQL_FLAWS; flaw++)
        schema->flawed[flaw] += count_between(record, value_get(map, flaw_names[flaw]), 0, queries);
    if (!values || values->type != MSGPACK_OBJECT_ARRAY)
        fail_at(record->place, "the model is damaged: 'schema' has no values");
    for (size_t i = 0; i + 3 <= values->via.array.size; i += 3) {
        const Value *row = &values->via.array.ptr[i];
        add_uses(schema,
                 (Condition){value_as_text(record, &row[0], "schema"),
                             value_as_text(record, &row[1], "schema")},
                 count_between(record, &row[2], 1, queries), true);
    }
}

void schema_free(Schema *schema) {
    for (size_t i = 0; i < schema->by_value.count; i++)
        free(schema->by_value.items[i].list.items);
    free(schema->by_value.items);
    free(schema->by_column.items);
    free(schema->shared.items);
    names_free(&schema->sweeps);
    names_free(&schema->columns);
    names_free(&schema->values);
    names_free(&schema->column_pairs);
}
