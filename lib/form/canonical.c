#include <stdio.h>
#include <string.h>

#include "base/options.h"
#include "form/tree.h"
#include "text/form_tokens.h"

// A list's items as text.
typedef struct {
    const char **items;
    size_t count;
} Run;

static const char *joined(Arena *arena, Run run, const char *between) {
    size_t length = 1 + run.count * strlen(between);
    for (size_t i = 0; i < run.count; i++)
        length += strlen(run.items[i]);
    char *text = arena_allocate(arena, length, 1), *end = text;
    *end = '\0';
    for (size_t i = 0; i < run.count; i++) {
        for (const char *byte = between; i && *byte;)
            *end++ = *byte++;
        end = stpcpy(end, run.items[i]);
    }
    return text;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Sorts the operands of infix operators, which come loosest first and end with NULL.
static const char *sorted_infix(Arena *arena, Run run, const char *const *operators) {
    if (!*operators || run.count < 3)
        return joined(arena, run, " ");
    Run operands = {arena_allocate(arena, run.count + 1, sizeof(char *)), 0};
    bool in_between = false; // the AND of BETWEEN joins nothing
    for (size_t i = 0, start = 0; i <= run.count; i++) {
        bool cuts = i == run.count || strcasecmp(run.items[i], *operators) == 0;
        if (i < run.count && in_between && strcasecmp(run.items[i], "and") == 0)
            cuts = in_between = false;
        else if (i < run.count && strcasecmp(run.items[i], "between") == 0)
            in_between = true;
        if (cuts) {
            operands.items[operands.count++] =
                sorted_infix(arena, (Run){run.items + start, i - start}, operators + 1);
            start = i + 1;
        }
    }
    qsort(operands.items, operands.count, sizeof(char *), by_text);
    char between[8];
    snprintf(between, sizeof between, " %s ", *operators);
    return joined(arena, operands, between);
}

static Run sorted_conditions(Arena *arena, Run run) {
    static const char *const operators[] = {"OR", "AND", NULL};
    size_t kept = 0;
    for (size_t i = 0, start = 0; i <= run.count; i++) {
        if (i < run.count && !is_one_of(SQL_BOUNDARIES, run.items[i]))
            continue;
        if (i > start)
            run.items[kept++] = sorted_infix(arena, (Run){run.items + start, i - start}, operators);
        if (i < run.count)
            run.items[kept++] = run.items[i];
        start = i + 1;
    }
    return (Run){run.items, kept};
}

static const char *list_text(const Tree *tree, const Node *list, const Node *before) {
    static const char *const comma[] = {",", NULL};
    Arena *arena = tree->arena;
    Run run = {0};
    for (const Node *node = list->first; node; node = node->next)
        run.count++;
    const char **bracketed = arena_allocate(arena, run.count + 3, sizeof *bracketed);
    run.items = bracketed + 1;
    size_t at = 0;
    for (const Node *node = list->first, *previous = NULL; node; previous = node, node = node->next)
        run.items[at++] = node->is_list ? list_text(tree, node, previous) : node->text;

    if (tree->style == SQL_STYLE)
        run = sorted_conditions(arena, run);
    else if (tree->style == PREFIX_STYLE && is_leaf_among(list->first, "and|or"))
        qsort(run.items + 1, run.count - 1, sizeof *run.items, by_text);
    else if (tree->style == CALL_STYLE && is_leaf_among(before, "and|or")) {
        run.items[0] = sorted_infix(arena, run, comma);
        run.count = 1;
    }
    if (list == &tree->root)
        return joined(arena, run, " ");
    bracketed[0] = list->text;
    bracketed[run.count + 1] = (char[]){closing_bracket_for(*list->text), '\0'};
    return joined(arena, (Run){bracketed, run.count + 2}, " ");
}

const char *tree_canonical(const Tree *tree) {
    return list_text(tree, &tree->root, NULL);
}
