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

// What sorting leaves as it is, so that most wrong forms need no tree.
typedef struct {
    size_t tokens, leaves, letters;
    bool has_open_string;
} Census;

static Census census_of(const char *form) {
    Census census = {};
    FormScanner scanner = {.form = form};
    for (; form_next(&scanner); census.tokens++) {
        char first[] = {form[scanner.token.start], '\0'};
        if (is_opening_bracket(first) || is_closing_bracket(first))
            continue;
        census.leaves++;
        census.letters += scanner.token.end - scanner.token.start;
    }
    census.has_open_string = scanner.never_closes[0] || scanner.never_closes[1];
    return census;
}

Verdict judge(const char *gold, const char *prediction, Arena *scratch) {
    Verdict verdict = {};
    bool *right = verdict.right;
    if (!prediction || !form_next(&(FormScanner){.form = prediction}))
        return verdict;
    Census theirs = census_of(prediction);
    // Some languages have a lone apostrophe, as in `what 's`.
    right[WELL_FORMED] = (!theirs.has_open_string || census_of(gold).has_open_string) &&
                         form_is_balanced(prediction);
    right[EXACT] = right[TREE] = right[RENAMED] = have_same_tokens(gold, prediction);
    if (right[EXACT] || theirs.tokens > 2 * MAX_FORM_TOKENS)
        return verdict;
    Census ours = census_of(gold);
    if (ours.leaves != theirs.leaves)
        return verdict;
    Tree wanted = tree_parse(scratch, gold), given = tree_parse(scratch, prediction);
    right[TREE] = right[RENAMED] =
        ours.letters == theirs.letters && are_same_trees(&wanted, &given);
    if (right[TREE])
        return verdict;
    tree_rename_variables(&wanted);
    tree_rename_variables(&given);
    right[RENAMED] = are_same_trees(&wanted, &given);
    return verdict;
}
