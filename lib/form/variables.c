#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "form/sql_scope.h"

typedef struct Binding {
    const char *name, *new_name;
    size_t depth;
    const struct Binding *outer;
} Binding;

typedef struct {
    size_t uses;
    const Binding *binding;
} FreeVariable;

typedef struct {
    Tree *tree;
    // Prolog's variables, which no list binds. They are counted when the first is met.
    Names free_names;
    LIST(FreeVariable) free_variables;
    const Binding *last_free;
} Renamer;

static const Binding *find(const Binding *binding, const char *name, size_t length) {
    while (binding && (*binding->name != *name || strncmp(binding->name, name, length) != 0 ||
                       binding->name[length]))
        binding = binding->outer;
    return binding;
}

static const Binding *bind(Arena *arena, const Binding *outer, const char *name, char mark) {
    Binding *binding = arena_allocate(arena, 1, sizeof *binding);
    char text[32];
    size_t depth = outer ? outer->depth + 1 : 0;
    int length = snprintf(text, sizeof text, "$%c%zu", mark, depth);
    *binding = (Binding){name, arena_text(arena, text, (size_t)length), depth, outer};
    return binding;
}

// Counts no further than `most`.
static size_t occurrences(const Node *list, const char *name, size_t most) {
    size_t count = 0;
    for (const Node *node = list->first; node && count < most; node = node->next)
        count += node->is_list ? occurrences(node, name, most - count)
                               : *node->text == *name && strcmp(node->text, name) == 0;
    return count;
}

// ( lambda x ... ), or ( exists $1 ( ... $1 ... ) ) where $1 is new.
static const char *bound_by_prefix(const Node *list, const Binding *scope) {
    const Node *variable = list->first ? list->first->next : nullptr;
    if (!variable || variable->is_list || list->first->is_list)
        return nullptr;
    if (is_leaf_among(list->first, "lambda"))
        return variable->text;
    bool is_new = *variable->text == '$' && !find(scope, variable->text, strlen(variable->text));
    return is_new && occurrences(list, variable->text, 2) > 1 ? variable->text : nullptr;
}

// In `max(size) AS size`, the first is a column and must keep its name.
static bool comes_earlier(const Node *list, const Node *alias) {
    for (const Node *node = list->first; node != alias; node = node->next)
        if (node->is_list ? occurrences(node, alias->text, 1) > 0
                          : strcmp(node->text, alias->text) == 0)
            return true;
    return false;
}

static const Binding *scope_of(const Tree *tree, const Node *list, const Node *before,
                               const Binding *scope) {
    const char *variable = tree->style == PREFIX_STYLE ? bound_by_prefix(list, scope) : nullptr;
    if (variable)
        return bind(tree->arena, scope, variable, 'b');
    if (tree->style != SQL_STYLE || is_leaf_among(before, "cast"))
        return scope;
    for (const Node *node = list->first, *last = nullptr, *older = nullptr; node;
         older = last, last = node, node = node->next)
        if (is_alias(older, last, node) && !comes_earlier(list, node))
            scope = bind(tree->arena, scope, node->text, 'b');
    return scope;
}

static bool looks_like_a_variable(const Tree *tree, const char *token) {
    return token[0] == '$' || (tree->style == CALL_STYLE && isupper((unsigned char)token[0]) &&
                               !token[1 + strspn(token + 1, "0123456789")]);
}

static void count_variables(Renamer *renamer, const Node *list) {
    for (const Node *node = list->first; node; node = node->next) {
        if (node->is_list) {
            count_variables(renamer, node);
        } else if (looks_like_a_variable(renamer->tree, node->text)) {
            size_t number = names_add(&renamer->free_names, node->text);
            if (number == renamer->free_variables.count)
                PUSH(&renamer->free_variables, (FreeVariable){});
            renamer->free_variables.items[number].uses++;
        }
    }
}

// A constant can look like a variable too, but a variable comes more than once.
static const Binding *free_binding(Renamer *renamer, const char *token) {
    if (!looks_like_a_variable(renamer->tree, token))
        return nullptr;
    if (!renamer->free_variables.count)
        count_variables(renamer, &renamer->tree->root);
    FreeVariable *variable =
        &renamer->free_variables.items[names_find(&renamer->free_names, token)];
    if (!variable->binding && variable->uses > 1)
        variable->binding = renamer->last_free =
            bind(renamer->tree->arena, renamer->last_free, token, 'f');
    return variable->binding;
}

// In SQL, an alias is also the part of `alias.column` before the dot.
static const char *renamed(Renamer *renamer, const char *token, const Binding *scope) {
    Tree *tree = renamer->tree;
    size_t length = tree->style == SQL_STYLE ? strcspn(token, ".") : strlen(token);
    const Binding *binding = find(scope, token, length);
    if (!binding && !token[length])
        binding = free_binding(renamer, token);
    if (!binding || !token[length])
        return binding ? binding->new_name : token;
    return arena_join(tree->arena, binding->new_name, token + length);
}

static void rename_in(Renamer *renamer, Node *list, const Node *before, const Binding *scope) {
    scope = scope_of(renamer->tree, list, before, scope);
    before = nullptr;
    for (Node *node = list->first; node; before = node, node = node->next) {
        if (node->is_list)
            rename_in(renamer, node, before, scope);
        else
            node->text = renamed(renamer, node->text, scope);
    }
}

void tree_rename_variables(Tree *tree) {
    Renamer renamer = {.tree = tree};
    rename_in(&renamer, &tree->root, nullptr, nullptr);
    names_free(&renamer.free_names);
    free(renamer.free_variables.items);
}
