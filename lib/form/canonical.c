#include <string.h>

#include "base/options.h"
#include "form/tree.h"
#include "text/form_tokens.h"

typedef struct {
    const char *text;
    size_t length;
} Item;

// A list's items as text.
typedef struct {
    Item *items;
    size_t count;
} Run;

static Item item_of(const char *text) {
    return (Item){text, strlen(text)};
}

// With spaces round the operator, or without one, a single space.
static Item joined(Arena *arena, Run run, const char *infix) {
    size_t length = 1 + run.count * (infix ? strlen(infix) + 2 : 1);
    for (size_t i = 0; i < run.count; i++)
        length += run.items[i].length;
    char *text = arena_allocate(arena, length, 1), *end = text;
    for (size_t i = 0; i < run.count; i++) {
        if (i && infix)
            end = stpcpy(stpcpy(end, " "), infix);
        if (i)
            *end++ = ' ';
        end = mempcpy(end, run.items[i].text, run.items[i].length);
    }
    *end = '\0';
    return (Item){text, (size_t)(end - text)};
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const Item *)a)->text, ((const Item *)b)->text);
}

// Sorts the operands of infix operators, which come loosest first and end with null.
static Item sorted_infix(Arena *arena, Run run, const char *const *operators) {
    if (!*operators || run.count < 3)
        return joined(arena, run, nullptr);
    Run operands = {arena_allocate(arena, run.count + 1, sizeof(Item)), 0};
    bool in_between = false; // the AND of BETWEEN joins nothing
    for (size_t i = 0, start = 0; i <= run.count; i++) {
        bool cuts = i == run.count || strcasecmp(run.items[i].text, *operators) == 0;
        if (i < run.count && in_between && strcasecmp(run.items[i].text, "and") == 0)
            cuts = in_between = false;
        else if (i < run.count && strcasecmp(run.items[i].text, "between") == 0)
            in_between = true;
        if (cuts) {
            operands.items[operands.count++] =
                sorted_infix(arena, (Run){run.items + start, i - start}, operators + 1);
            start = i + 1;
        }
    }
    qsort(operands.items, operands.count, sizeof(Item), by_text);
    return joined(arena, operands, *operators);
}

static Run sorted_conditions(Arena *arena, Run run) {
    static const char *const operators[] = {"OR", "AND", nullptr};
    size_t kept = 0;
    for (size_t i = 0, start = 0; i <= run.count; i++) {
        if (i < run.count && !is_one_of(SQL_BOUNDARIES, run.items[i].text))
            continue;
        if (i > start)
            run.items[kept++] = sorted_infix(arena, (Run){run.items + start, i - start}, operators);
        if (i < run.count)
            run.items[kept++] = run.items[i];
        start = i + 1;
    }
    return (Run){run.items, kept};
}

static Item list_text(const Tree *tree, const Node *list, const Node *before) {
    static const char *const comma[] = {",", nullptr};
    Arena *arena = tree->arena;
    Run run = {};
    for (const Node *node = list->first; node; node = node->next)
        run.count++;
    Item *bracketed = arena_allocate(arena, run.count + 3, sizeof *bracketed);
    run.items = bracketed + 1;
    size_t at = 0;
    for (const Node *node = list->first, *previous = nullptr; node;
         previous = node, node = node->next)
        run.items[at++] = node->is_list ? list_text(tree, node, previous) : item_of(node->text);

    if (tree->style == SQL_STYLE)
        run = sorted_conditions(arena, run);
    else if (tree->style == PREFIX_STYLE && is_leaf_among(list->first, "and|or"))
        qsort(run.items + 1, run.count - 1, sizeof *run.items, by_text);
    else if (tree->style == CALL_STYLE && is_leaf_among(before, "and|or")) {
        run.items[0] = sorted_infix(arena, run, comma);
        run.count = 1;
    }
    if (list == &tree->root)
        return joined(arena, run, nullptr);
    bracketed[0] = (Item){list->text, 1};
    bracketed[run.count + 1] = (Item){(char[]){closing_bracket_for(*list->text), '\0'}, 1};
    return joined(arena, (Run){bracketed, run.count + 2}, nullptr);
}

const char *tree_canonical(const Tree *tree) {
    return list_text(tree, &tree->root, nullptr).text;
}
