#include "eval/coverage.h"

#include "stream/score.h"

static int surest_first(const void *a, const void *b) {
    double x = ((const Outcome *)a)->confidence, y = ((const Outcome *)b)->confidence;
    return (x < y) - (x > y);
}

void write_coverage(Outcomes *outcomes, const Tally *overall, Writer *writer) {
    const Outcome *sorted = outcomes->items;
    qsort(outcomes->items, outcomes->count, sizeof *sorted, surest_first);
    Record score = {};
    for (size_t percent = 10, answered = 0, right = 0; percent <= 100; percent += 10) {
        // A threshold cannot part equal confidences.
        while (answered < outcomes->count &&
               (100 * answered < percent * outcomes->count ||
                sorted[answered].confidence == sorted[answered - 1].confidence))
            right += sorted[answered++].is_right;
        score_describe_rate(&score, "tree_answered", right, answered);
        record_set(&score, "coverage", value_size(percent));
        record_set(&score, "threshold", value_number(sorted[answered - 1].confidence));
        tally_put(&score, overall, writer, nullptr, nullptr);
    }
    record_free(&score);
}
