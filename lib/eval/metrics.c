#include "eval/metrics.h"

#include <string.h>

#include "base/limits.h"
#include "form/tree.h"
#include "text/form_tokens.h"

const char *const metric_names[METRICS] = {"exact",       "tree",      "renamed",
                                           "well_formed", "execution", "sketch"};

static bool are_same_trees(const Tree *a, const Tree *b) {
    return strcmp(tree_canonical(a), tree_canonical(b)) == 0;
}

static bool has_open_string(const char *form) {
    FormScanner scanner = {.form = form};
    while (form_next(&scanner)) {
    }
    return scanner.never_closes[0] || scanner.never_closes[1];
}

static bool is_far_too_long(const char *form) {
    size_t tokens = 0;
    for (FormScanner scanner = {.form = form}; form_next(&scanner);)
        tokens++;
    return tokens > 2 * MAX_FORM_TOKENS;
}

Verdict judge(const char *gold, const char *prediction, Arena *scratch) {
    Verdict verdict = {0};
    bool *right = verdict.right;
    if (!prediction || !form_next(&(FormScanner){.form = prediction}))
        return verdict;
    right[WELL_FORMED] = form_is_balanced(prediction) && !has_open_string(prediction);
    right[EXACT] = right[TREE] = right[RENAMED] = have_same_tokens(gold, prediction);
    if (right[EXACT] || is_far_too_long(prediction))
        return verdict;
    Tree wanted = tree_parse(scratch, gold), given = tree_parse(scratch, prediction);
    right[TREE] = right[RENAMED] = are_same_trees(&wanted, &given);
    if (right[TREE])
        return verdict;
    tree_rename_variables(&wanted);
    tree_rename_variables(&given);
    right[RENAMED] = are_same_trees(&wanted, &given);
    return verdict;
}
