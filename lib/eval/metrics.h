// Judging one prediction against its gold form.
#pragma once

#include "base/arena.h"

typedef enum {
    EXACT,   // token for token
    TREE,    // after mending brackets and sorting under `and` and `or`
    RENAMED, // the same, and whatever the variables are called
    WELL_FORMED,
    EXECUTION, // the same rows from a database; `judge` leaves this to its caller
    SKETCH,    // the predicted sketch is the gold one; likewise
    METRICS
} Metric;

extern const char *const metric_names[METRICS];

typedef struct {
    bool right[METRICS];
    bool is_executed, gold_fails, is_sketched;
} Verdict;

// A missing prediction is null, and is wrong by every metric.
Verdict judge(const char *gold, const char *prediction, Arena *scratch);
