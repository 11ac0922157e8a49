#include "form/sql_sweeps.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/options.h"
#include "form/sql_scope.h"
#include "text/form_tokens.h"
#include "text/sql_names.h"

#define CONDITION_ENDS "order|limit|returning|group|having"

// Double quotes go from a value too, since SQLite takes it for a column if there is one.
static const char *unquoted(const Node *node, Arena *arena) {
    char *text = arena_copy(arena, node->text), *to = text;
    unmask_names(text);
    for (const char *from = text; *from; from++)
        if (node->is_list || !strchr("\"`[]", *from))
            *to++ = (char)(*from == ' ' ? '_' : tolower((unsigned char)*from));
    *to = '\0';
    return text;
}

static bool is_column(const Node *node) {
    return is_name(node) || !isascii(*node->text);
}

static bool are_same_column(const Node *a, const Node *b, Arena *arena) {
    return may_be_same_column(unquoted(a, arena), unquoted(b, arena));
}

// Up to `end`, which is null for the rest of the list.
static const Node *next_among(const Node *node, const Node *end, const char *choices) {
    while (node != end && !is_leaf_among(node, choices))
        node = node->next;
    return node;
}

static void add_strings(Buffer *strings, const Node *node, const Node *end) {
    for (; node != end; node = node->next)
        if (node->is_list)
            add_strings(strings, node->first, nullptr);
        else if (is_quoted_string(node->text))
            buffer_add(strings, node->text + 1, strlen(node->text) - 2);
}

static bool matches_anything(const Node *like, const Node *end, Arena *arena) {
    Buffer strings = {};
    add_strings(&strings, like, next_among(like, end, "escape"));
    const char *pattern = buffer_finish(&strings, arena),
               *wildcards = is_leaf_among(like, "glob") ? "*?" : "%_";
    return strchr(pattern, *wildcards) && !pattern[strspn(pattern, wildcards)];
}

static bool restricts(const Node *first, const Node *end, Arena *arena);

// Of a statement or a subquery. A join's condition counts only where there is no other.
static bool picks_rows(const Node *first, const Node *end, Arena *arena) {
    if (next_among(first, end, "limit|having") != end || is_leaf_among(first->next, "top"))
        return true;
    const Node *where = next_among(first, end, "where");
    if (where != end)
        return restricts(where->next, next_among(where, end, CONDITION_ENDS), arena);
    for (const Node *join = first; (join = next_among(join, end, "on|using")) != end;
         join = join->next)
        if (is_leaf_among(join, "on")
                ? restricts(join->next, next_among(join->next, end, "on|join|set|" CONDITION_ENDS),
                            arena)
                : join->next != end && join->next->is_list)
            return true;
    return false;
}

// A copied word can make `id = id` or `id IN (id, 4)`.
static bool comparison_restricts(const Node *left, const Node *sign, const Node *right,
                                 Arena *arena) {
    if (!right->is_list)
        return (is_column(left) || is_column(right)) && !are_same_column(left, right, arena);
    if (is_leaf_among(right->first, "select"))
        return !is_leaf_among(sign, "in") || picks_rows(right->first, nullptr, arena);
    for (const Node *item = right->first; item; item = item->next)
        if (are_same_column(left, item, arena))
            return false;
    return true;
}

// A bare value or sum is true of nearly every row.
static bool term_restricts(const Node *first, const Node *end, Arena *arena) {
    const Node *like = next_among(first, end, "like|ilike|glob");
    if (like != end && next_among(first, like, "not") == like && matches_anything(like, end, arena))
        return false;
    size_t count = 0;
    bool tests = like != end;
    for (const Node *node = first; node != end; node = node->next, count++)
        tests |= node->is_list || is_sign(node->text) ||
                 is_leaf_among(node, "not|is|in|regexp|rlike|~|between");
    if (count == 1 && first->is_list)
        return restricts(first->first, nullptr, arena);
    return tests && (count != 3 || first->is_list || is_leaf_among(first, "not") ||
                     comparison_restricts(first, first->next, first->next->next, arena));
}

// Each side of an OR must, by one of its terms.
static bool restricts(const Node *first, const Node *end, Arena *arena) {
    for (bool side_restricts = false;;) {
        const Node *joint = next_among(first, end, "and|or");
        side_restricts |= term_restricts(first, joint, arena);
        if (joint == end)
            return side_restricts;
        if (is_leaf_among(joint, "or")) {
            if (!side_restricts)
                return false;
            side_restricts = false;
        }
        first = joint->next;
    }
}

// With a question mark for each value.
static void add_shape(Buffer *shape, const Node *node, const Node *end, Arena *arena) {
    for (; node != end; node = node->next) {
        bool is_value =
            is_quoted_string(node->text) || isdigit((unsigned char)node->text[*node->text == '-']);
        buffer_add_token(shape, is_value ? "?" : unquoted(node, arena));
        if (node->is_list) {
            add_shape(shape, node->first, nullptr, arena);
            buffer_add_token(shape, ")");
        }
    }
}

static const char *sweep_of(const Node *verb, const Node *end, Arena *arena) {
    const Node *table = is_leaf_among(verb, "delete") ? next_among(verb, end, "from") : end;
    table = (table == end ? verb : table)->next;
    while (table != end && is_leaf_among(table, "table|if|exists|only"))
        table = table->next;
    Buffer sweep = {};
    buffer_add_token(&sweep, unquoted(verb, arena));
    buffer_add_token(&sweep, table == end ? "" : unquoted(table, arena));
    add_shape(&sweep, next_among(verb, end, "where"), end, arena);
    return buffer_finish(&sweep, arena);
}

static bool starts_a_change(const Node *before, const Node *node) {
    if (is_leaf_among(node, "truncate") && node->next && node->next->is_list) // a function
        return false;
    return is_leaf_among(node, "update|delete|truncate|drop") &&
           !is_leaf_among(before, "on|for|do|key|then|=|,|select|by|set|where|and|or");
}

static const Node *statement_end(const Node *node) {
    while (node->next && !is_leaf_among(node->next, ";") && !starts_a_change(node, node->next))
        node = node->next;
    return node->next;
}

static void read_list(const Node *list, Arena *arena, TextList *sweeps) {
    for (const Node *node = list->first, *before = nullptr; node; before = node, node = node->next)
        if (node->is_list)
            read_list(node, arena, sweeps);
        else if (starts_a_change(before, node) && !picks_rows(node, statement_end(node), arena))
            PUSH(sweeps, sweep_of(node, statement_end(node), arena));
}

void sql_sweeps(const char *query, Arena *arena, TextList *sweeps) {
    Tree tree = tree_parse(arena, with_masked_names(query, arena));
    read_list(&tree.root, arena, sweeps);
}
