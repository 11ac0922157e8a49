#include "form/sql.h"

#include <ctype.h>
#include <string.h>

#include "text/form_tokens.h"

typedef struct {
    const char *name, *table; // an alias, or else the same
} Source;

typedef struct Scope {
    LIST(Source) sources;
    const char *selected; // if that is one column
    bool may_grow;        // its FROM, or an outer one, may not be written yet
    const struct Scope *outer;
} Scope;

typedef struct {
    SqlReading *reading;
    Arena *arena;
    TextList aliases;
} Walk;

static bool is_name(const Node *node) {
    return node && !node->is_list && (isalpha((unsigned char)*node->text) || *node->text == '_');
}

// The table that the first `length` bytes of `name` stand for; NULL if none is in scope.
static const char *table_named(const Scope *scope, const char *name, size_t length) {
    for (; scope; scope = scope->outer)
        for (size_t i = 0; i < scope->sources.count; i++) {
            Source source = scope->sources.items[i];
            if (strncasecmp(source.name, name, length) == 0 && !source.name[length])
                return source.table;
        }
    return NULL;
}

static bool starts_tables(const Node *node) {
    return is_leaf_among(node, "from|join|update");
}

static void find_sources(Scope *scope, const Node *list) {
    bool among_tables = false;
    const Node *before = NULL;
    for (const Node *node = list->first; node; node = node->next) {
        if (is_leaf_among(node, "select|where"))
            scope->may_grow = is_leaf_among(node, "select");
        among_tables =
            starts_tables(before) || (among_tables && !is_leaf_among(node, "select|where"));
        const char *dot = strrchr(node->text, '.'), *name = dot ? dot + 1 : node->text;
        if (among_tables && is_name(node) && (!dot || starts_tables(before)))
            PUSH(&scope->sources,
                 (Source){name, is_name(before) && !starts_tables(before) ? before->text : name});
        before = is_leaf_among(node, "as") ? before : node;
    }
}

// Counts a flaw if the name's qualifier is not in scope.
static const char *resolved(Walk *walk, const Scope *scope, const char *name) {
    const char *dot = strchr(name, '.'),
               *table = dot ? table_named(scope, name, (size_t)(dot - name)) : NULL;
    walk->reading->flaws[UNDECLARED_TABLE] += dot && !table && !scope->may_grow;
    if (!table)
        return name;
    char *column = arena_allocate(walk->arena, strlen(table) + strlen(dot) + 1, 1);
    stpcpy(stpcpy(column, table), dot);
    return column;
}

static void add_alias(Walk *walk, const char *alias) {
    for (size_t i = 0; i < walk->aliases.count; i++)
        if (strcasecmp(walk->aliases.items[i], alias) == 0) {
            walk->reading->flaws[REPEATED_ALIAS]++;
            return;
        }
    PUSH(&walk->aliases, alias);
}

static const char *only_selected(const Node *list) {
    const Node *node = is_leaf_among(list->first, "select") ? list->first->next : NULL;
    node = is_leaf_among(node, "distinct") ? node->next : node;
    return is_name(node) && is_leaf_among(node->next, "from") ? node->text : "";
}

static void read_name(Walk *walk, const Scope *scope, const Node *name) {
    const char *column = resolved(walk, scope, name->text);
    const Node *sign = name->next, *value = sign ? sign->next : NULL;
    if (!is_leaf_among(sign, "=|like") || !value || !is_quoted_string(value->text))
        return;
    PUSH(&walk->reading->conditions, (Condition){column, value->text});
    walk->reading->flaws[SELECTED_CONSTANT] +=
        *sign->text == '=' && strcasecmp(scope->selected, name->text) == 0;
}

static bool is_sign(const Node *node) {
    return node && strchr("<>=!", *node->text);
}

static bool is_operand(const Node *node) {
    return node && !is_sign(node) && !is_leaf_among(node, ",|;|select|from|where|and|or");
}

static bool is_out_of_place(const Node *before, const Node *node, bool is_open) {
    if (is_sign(node))
        return !is_operand(before) || (node->next ? !is_operand(node->next) : !is_open);
    return is_quoted_string(node->text) && is_name(before) &&
           !is_leaf_among(
               before, SQL_BOUNDARIES
               "|and|or|not|is|like|ilike|glob|regexp|between|by|date|timestamp|interval");
}

static void read_list(Walk *walk, const Node *list, const Scope *outer, bool is_open) {
    Scope scope = {.selected = only_selected(list), .may_grow = true, .outer = outer};
    find_sources(&scope, list);
    scope.may_grow = (is_open && scope.may_grow) || (outer && outer->may_grow);
    for (const Node *node = list->first, *before = NULL; node; before = node, node = node->next) {
        walk->reading->flaws[BROKEN_SYNTAX] += is_out_of_place(before, node, is_open);
        if (node->is_list)
            read_list(walk, node, &scope, is_open && !node->next);
        else if (is_name(node) && is_leaf_among(before, "as"))
            add_alias(walk, node->text);
        else if (is_name(node) && !starts_tables(before))
            read_name(walk, &scope, node);
    }
    free(scope.sources.items);
}

void sql_read(SqlReading *reading, const Tree *query, bool is_whole) {
    reading->conditions.count = 0;
    memset(reading->flaws, 0, sizeof reading->flaws);
    reading->flaws[BROKEN_SYNTAX] = query->style != SQL_STYLE;
    Walk walk = {.reading = reading, .arena = query->arena};
    read_list(&walk, &query->root, NULL, !is_whole);
    free(walk.aliases.items);
}
