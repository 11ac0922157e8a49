#include "form/sql_scope.h"

#include <string.h>

#include "text/form_tokens.h"

bool is_name(const Node *node) {
    return node && !node->is_list && starts_a_name(node->text);
}

bool starts_tables(const Node *node) {
    return is_leaf_among(node, "from|join|update");
}

bool starts_another_query(const Node *node) {
    return is_leaf_among(node, SQL_SET_OPERATORS);
}

bool is_alias(const Node *two_before, const Node *before, const Node *node) {
    return is_name(node) &&
           (is_leaf_among(before, "as") ||
            ((starts_tables(two_before) || is_leaf_among(two_before, ",")) &&
             !is_leaf_among(node, SQL_BOUNDARIES "|asc|desc|and|or|not|in|is|like|between|using")));
}

static const char *only_selected(const Node *first) {
    const Node *node = first && is_leaf_among(first, "select") ? first->next : nullptr;
    node = node && is_leaf_among(node, "distinct") ? node->next : node;
    return node && is_name(node) && is_leaf_among(node->next, "from") ? node->text : "";
}

static const char *without_database(const char *table) {
    const char *dot = strrchr(table, '.');
    return dot ? dot + 1 : table;
}

Scope scope_from(const Node *first, const Scope *outer, bool is_open) {
    Scope scope = {.selected = only_selected(first), .outer = outer};
    bool among_tables = false, awaits_tables = true;
    const Node *node = first;
    for (const Node *before = nullptr, *older = nullptr; node && !starts_another_query(node);
         older = before, before = node, node = node->next) {
        bool is_clause = is_leaf_among(node, "select|where");
        awaits_tables = is_clause ? is_leaf_among(node, "select") : awaits_tables;
        among_tables = starts_tables(before) || (among_tables && !is_clause);
        scope.selected = is_leaf_among(node, "or") ? "" : scope.selected;
        if (!among_tables || !is_name(node))
            continue;
        const Node *table = is_leaf_among(before, "as") ? older : before;
        if (starts_tables(before) || is_leaf_among(before, ","))
            PUSH(&scope.sources,
                 (Source){without_database(node->text), without_database(node->text)});
        else if (is_alias(older, before, node))
            PUSH(&scope.sources,
                 (Source){node->text, table && is_name(table) ? table->text : node->text});
    }
    scope.may_grow = (is_open && !node && awaits_tables) || (outer && outer->may_grow);
    return scope;
}

const char *qualifying_table(const Scope *scope, const char *name) {
    const char *dot = strrchr(name, '.');
    if (!dot)
        return nullptr;
    const char *database_end = memrchr(name, '.', (size_t)(dot - name)),
               *qualifier = database_end ? database_end + 1 : name;
    size_t length = (size_t)(dot - qualifier);
    for (; scope; scope = scope->outer)
        for (size_t i = 0; i < scope->sources.count; i++) {
            Source source = scope->sources.items[i];
            if (strncasecmp(source.name, qualifier, length) == 0 && !source.name[length])
                return source.table;
        }
    return nullptr;
}

bool may_be_same_column(const char *a, const char *b) {
    const char *a_dot = strrchr(a, '.'), *b_dot = strrchr(b, '.');
    return strcasecmp(a_dot && !b_dot ? a_dot + 1 : a, b_dot && !a_dot ? b_dot + 1 : b) == 0;
}
