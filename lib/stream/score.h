// `score` records: a metric, its figures, and labels that say what was measured.
#pragma once

#include "stream/record.h"

void score_describe(Record *record, const char *metric, double value);

// The value is correct / total.
void score_describe_rate(Record *record, const char *metric, size_t correct, size_t total);

// False for `kind` and for the figures: `value`, `correct`, `total`, `low`, `high` and so on.
bool is_score_label(const char *field);
