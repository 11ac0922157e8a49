#include "stream/score.h"

#include "base/options.h"

void score_describe(Record *record, const char *metric, double value) {
    record_reset(record, "score");
    record_set_text(record, "metric", metric);
    record_set(record, "value", value_number(value));
}

void score_describe_rate(Record *record, const char *metric, size_t correct, size_t total) {
    score_describe(record, metric, (double)correct / (double)total);
    record_set(record, "correct", value_size(correct));
    record_set(record, "total", value_size(total));
}

bool is_score_label(const char *field) {
    return choice_position("kind|value|correct|total|low|high|wins|losses|p|threshold", field) < 0;
}
