#include "form/sql.h"

#include <string.h>

#include "form/sql_scope.h"
#include "text/form_tokens.h"

typedef struct {
    SqlReading *reading;
    Arena *arena;
    TextList aliases;
} Walk;

// Null if the name's qualifier is not in scope.
static const char *resolved(const Scope *scope, const char *name, Arena *arena) {
    const char *dot = strrchr(name, '.'), *table = qualifying_table(scope, name);
    return !dot ? name : table ? arena_join(arena, table, dot) : nullptr;
}

static void add_alias(Walk *walk, const char *alias) {
    for (size_t i = 0; i < walk->aliases.count; i++)
        if (strcasecmp(walk->aliases.items[i], alias) == 0) {
            walk->reading->flaws[REPEATED_ALIAS]++;
            return;
        }
    PUSH(&walk->aliases, alias);
}

static void read_name(Walk *walk, const Scope *scope, const Node *name) {
    const char *column = resolved(scope, name->text, walk->arena);
    walk->reading->flaws[UNDECLARED_TABLE] += !column && !scope->may_grow;
    const Node *sign = is_leaf_among(name->next, "not") ? name->next->next : name->next;
    if (!column || !is_leaf_among(sign, "=|!=|<>|like|in") || !sign->next)
        return;
    const Node *operand =
        sign->next->next && is_string_prefix(sign->next->text) ? sign->next->next : sign->next;
    bool is_list = operand->is_list;
    if (is_list && is_leaf_among(operand->first, "select"))
        return;
    for (const Node *value = is_list ? operand->first : operand; value;
         value = is_list ? value->next : nullptr)
        if (is_quoted_string(value->text))
            PUSH(&walk->reading->conditions, (Condition){column, value->text});
    walk->reading->flaws[SELECTED_CONSTANT] += *sign->text == '=' &&
                                               is_quoted_string(operand->text) &&
                                               strcasecmp(scope->selected, name->text) == 0;
}

static bool is_operand(const Node *node) {
    return node && !is_sign(node->text) && !is_leaf_among(node, ",|;|select|from|where|and|or");
}

static bool is_out_of_place(const Node *before, const Node *node, bool is_open) {
    if (node->is_list)
        return is_leaf_among(node->first, ";");
    if (is_sign(node->text))
        return !is_operand(before) || (node->next ? !is_operand(node->next) : !is_open);
    return before && is_quoted_string(node->text) && is_name(before) &&
           !is_string_prefix(before->text) &&
           !strchr("|+-~", before->text[strlen(before->text) - 1]) && // as in a||'b'
           !is_leaf_among(
               before, SQL_BOUNDARIES
               "|and|or|is|like|ilike|glob|regexp|escape|between|by|date|timestamp|interval"
               "|collate|zone|to|separator|rlike|binary");
}

static void read_list(Walk *walk, const Node *list, const Scope *outer, bool is_open) {
    Scope scope = scope_from(list->first, outer, is_open);
    for (const Node *node = list->first, *before = nullptr; node;
         before = node, node = node->next) {
        walk->reading->flaws[BROKEN_SYNTAX] += is_out_of_place(before, node, is_open);
        if (node->is_list) {
            read_list(walk, node, &scope, is_open && !node->next);
        } else if (starts_another_query(node)) {
            free(scope.sources.items);
            scope = scope_from(node->next, outer, is_open);
            walk->aliases.count = 0;
        } else if (is_name(node) && is_leaf_among(before, "as")) {
            if (scope.sources.count) // not in a CAST
                add_alias(walk, node->text);
        } else if (is_name(node) && !starts_tables(before) && !is_leaf_among(node, "not")) {
            read_name(walk, &scope, node);
        }
    }
    free(scope.sources.items);
}

SqlReading sql_read(const Tree *query, bool is_whole) {
    SqlReading reading = {.flaws[BROKEN_SYNTAX] = is_whole && query->style != SQL_STYLE};
    Walk walk = {.reading = &reading, .arena = query->arena};
    read_list(&walk, &query->root, nullptr, !is_whole);
    free(walk.aliases.items);
    return reading;
}
