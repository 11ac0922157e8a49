#include "form/sql_sweeps.h"

#include <string.h>

#include "base/buffer.h"
#include "form/sql_scope.h"
#include "text/form_tokens.h"
#include "text/words.h"

// Up to `end`, which is NULL for the rest of the list.
static bool restricts(const Node *first, const Node *end);

static const Node *next_among(const Node *node, const Node *end, const char *choices) {
    while (node != end && !is_leaf_among(node, choices))
        node = node->next;
    return node;
}

static bool is_only_wildcards(const char *text) {
    return is_quoted_string(text) && strchr(text, '%') &&
           strspn(text + 1, "%_") == strlen(text) - 2;
}

// A copied word can make `id = id`, `id IN (id, 4)` or `title LIKE '%%%'`.
static bool comparison_restricts(const Node *left, const Node *sign, const Node *right) {
    if (!right->is_list)
        return (is_name(left) || is_name(right)) && !may_be_same_column(left->text, right->text) &&
               !(is_leaf_among(sign, "like|ilike") && is_only_wildcards(right->text));
    for (const Node *item = right->first; item && !is_leaf_among(item, "select"); item = item->next)
        if (is_name(item) && may_be_same_column(left->text, item->text))
            return false;
    return true;
}

// A bare value or sum is true of nearly every row.
static bool term_restricts(const Node *first, const Node *end) {
    size_t count = 0;
    bool tests = false;
    for (const Node *node = first; node != end; node = node->next, count++)
        tests |= node->is_list || is_sign(node->text) ||
                 is_leaf_among(node, "not|is|in|like|ilike|glob|regexp|between");
    if (count == 1 && first->is_list)
        return restricts(first->first, NULL);
    return tests && (count != 3 || first->is_list ||
                     comparison_restricts(first, first->next, first->next->next));
}

// Each side of an OR must, by one of its terms.
static bool restricts(const Node *first, const Node *end) {
    for (bool side_restricts = false;;) {
        const Node *joint = next_among(first, end, "and|or");
        side_restricts |= term_restricts(first, joint);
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

static void read_change(const Node *verb, const Node *end, Arena *arena, TextList *sweeps) {
    const Node *before_table = verb;
    bool has_condition = false;
    for (const Node *node = verb; node != end; node = node->next) {
        if (is_leaf_among(node, "limit"))
            return;
        if (is_leaf_among(node, "from") && is_leaf_among(before_table, "delete"))
            before_table = node;
        if (!is_leaf_among(node, "where|on"))
            continue;
        has_condition = true;
        if (restricts(node->next,
                      next_among(node->next, end, "where|on|join|set|order|limit|returning")))
            return;
    }
    Buffer sweep = {0};
    buffer_format(&sweep, "%s %s%s", folded_text(arena, verb->text),
                  before_table->next != end ? folded_text(arena, before_table->next->text) : "",
                  has_condition ? " where" : "");
    PUSH(sweeps, buffer_finish(&sweep, arena));
}

// A statement comes first, or after a semicolon or WITH's last list.
static void read_list(const Node *list, Arena *arena, TextList *sweeps) {
    for (const Node *node = list->first, *before = NULL; node; before = node, node = node->next) {
        if (node->is_list) {
            read_list(node, arena, sweeps);
        } else if ((!before || before->is_list || is_leaf_among(before, ";")) &&
                   is_leaf_among(node, "update|delete")) {
            read_change(node, next_among(node, NULL, ";"), arena, sweeps);
        }
    }
}

void sql_sweeps(const Tree *query, TextList *sweeps) {
    read_list(&query->root, query->arena, sweeps);
}
