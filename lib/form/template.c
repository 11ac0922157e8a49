#include "form/template.h"

#include <ctype.h>

#include "form/tree.h"
#include "text/form_tokens.h"
#include "text/placeholders.h"

static const char blank[] = "?";

static bool is_literal(const char *token) {
    const char *digits = token + (*token == '-' || *token == '+');
    digits += *digits == '.';
    return isdigit((unsigned char)*digits) || is_quoted_string(token);
}

// Outside SQL, an argument that is neither a variable nor a list names something. Lambda DCS is
// the exception: it passes functions and properties as arguments of `call` and `string`. Returns
// the first item that may be a name.
static const Node *first_argument(const Tree *tree, const Node *list) {
    if (list == &tree->root || !list->first)
        return nullptr;
    if (tree->style == CALL_STYLE)
        return list->first;
    const Node *second = list->first->next;
    if (!second || is_leaf_among(list->first, "string"))
        return nullptr;
    return is_leaf_among(list->first, "call") ? second->next : second;
}

static bool is_constant(const Tree *tree, const Node *argument) {
    return *argument->text != '$' && !is_punctuation(argument->text) &&
           (tree->style != CALL_STYLE || !argument->next || !argument->next->is_list);
}

// In a dotted name, `en.recipe` is a type and `en.recipe.quiche` an entity of that type.
static const char *abstracted(const Tree *tree, const Node *leaf, bool is_argument) {
    if (is_literal(leaf->text))
        return blank;
    if (tree->style == SQL_STYLE) { // it ignores letter case
        char *lower = arena_copy(tree->arena, leaf->text);
        for (char *byte = lower; *byte; byte++)
            *byte = (char)tolower((unsigned char)*byte);
        return lower;
    }
    if (!is_argument || !is_constant(tree, leaf))
        return leaf->text;
    const char *first_dot = strchr(leaf->text, '.'), *last_dot = strrchr(leaf->text, '.');
    if (!last_dot || !isalnum((unsigned char)last_dot[1]))
        return blank;
    return first_dot == last_dot
               ? leaf->text
               : arena_text(tree->arena, leaf->text, (size_t)(last_dot + 1 - leaf->text));
}

// A name of several words is one blank, and a last semicolon is nothing.
static void abstract_in(const Tree *tree, Node *list) {
    const Node *first = first_argument(tree, list);
    bool is_argument = false;
    for (Node *node = list->first; node; node = node->next) {
        is_argument |= node == first;
        if (node->is_list)
            abstract_in(tree, node);
        else
            node->text = abstracted(tree, node, is_argument);
    }
    for (Node *node = list->first; node; node = node->next)
        while (node->next && ((node->text == blank && node->next->text == blank) ||
                              (!node->next->next && strcmp(node->next->text, ";") == 0)))
            node->next = node->next->next;
}

const char *form_template(Arena *arena, const char *form) {
    Tree tree = tree_parse(arena, form);
    // Brackets round the whole, as a stray "((" leaves them, make no other query.
    for (Node *top; (top = tree.root.first) && !top->next && top->first && top->first->is_list &&
                    !top->first->next;)
        tree.root.first = top->first;
    tree_rename_variables(&tree);
    abstract_in(&tree, &tree.root);
    return tree_canonical(&tree);
}

const char *example_template(Record *example) {
    const Value *variables = record_get(example, "variables");
    bool has_own =
        variables && variables->type == MSGPACK_OBJECT_ARRAY && record_has(example, "template");
    const char *form = record_need_text(example, has_own ? "template" : "form");
    form_check(form, example->place);
    if (has_own) {
        Placeholders literals = {};
        for (size_t i = 0; i < variables->via.array.size; i++)
            PUSH(&literals,
                 (Placeholder){value_text_at(example, &variables->via.array.ptr[i], "name"), "0"});
        form = fill_placeholders(&example->arena, form, &literals);
        free(literals.items);
    }
    return form_template(&example->arena, form);
}

void mark_template_seen(Record *record, const Names *training_templates) {
    if (record_is(record, "example") && record_has(record, "form"))
        record_set(record, "template_seen",
                   value_bool(names_find(training_templates, example_template(record)) != NO_NAME));
}
