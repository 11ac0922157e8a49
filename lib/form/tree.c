#include "form/tree.h"

#include <string.h>

#include "base/limits.h"
#include "base/options.h"
#include "text/form_tokens.h"
#include "text/sql_names.h"

bool is_leaf_among(const Node *node, const char *choices) {
    return node && !node->is_list && is_one_of(choices, node->text);
}

static Style style_of(const Node *root) {
    const Node *first = root->first;
    if (!first)
        return PREFIX_STYLE;
    // Unlike `select(a, b)` in a functional language, SQL has more than a name and one list.
    bool is_one_call = first->next && first->next->is_list && !first->next->next;
    if (is_leaf_among(first, SQL_STATEMENTS) && !is_one_call)
        return SQL_STYLE;
    for (const Node *node = is_leaf_among(first->first, "select") ? first->first : nullptr; node;
         node = node->next)
        if (is_leaf_among(node, "from"))
            return SQL_STYLE;
    return !first->is_list && first->next && first->next->is_list ? CALL_STYLE : PREFIX_STYLE;
}

static Tree tree_of(Arena *arena, const char *form) {
    Tree tree = {.root = {.text = "", .is_list = true}, .arena = arena};
    Node **ends[MAX_FORM_DEPTH + 1] = {&tree.root.first};    // where each open list goes on
    size_t depth = 0, too_deep = 0;                          // those brackets are kept as leaves
    char *next = arena_allocate(arena, strlen(form) + 1, 2); // each token with its end
    for (FormScanner scanner = {.form = form}; form_next(&scanner);) {
        Span span = scanner.token;
        char *token = next;
        next = mempcpy(next, form + span.start, span.end - span.start);
        *next++ = '\0';
        if (is_closing_bracket(token) && !too_deep) {
            depth -= depth > 0;
            continue;
        }
        Node *node = arena_allocate(arena, 1, sizeof *node);
        *node =
            (Node){.text = token, .is_list = is_opening_bracket(token) && depth < MAX_FORM_DEPTH};
        *ends[depth] = node;
        ends[depth] = &node->next;
        if (node->is_list)
            ends[++depth] = &node->first;
        else if (is_opening_bracket(token))
            too_deep++;
        else if (is_closing_bracket(token))
            too_deep--;
    }
    tree.style = style_of(&tree.root);
    return tree;
}

Tree tree_parse(Arena *arena, const char *form) {
    Tree tree = tree_of(arena, form);
    const char *masked = tree.style == SQL_STYLE ? with_masked_names(form, arena) : form;
    return masked == form ? tree : tree_of(arena, masked);
}
