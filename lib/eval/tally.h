// Counting verdicts, and writing them as `score` records.
#pragma once

#include "eval/metrics.h"
#include "stream/writer.h"

// Starts zeroed.
typedef struct {
    size_t total, gold_failures;
    size_t correct[METRICS];
    size_t wins[METRICS], losses[METRICS]; // against another system
    const char *split;                     // a label for the scores, unless it is null
    bool is_paired, is_oracle, is_executed, is_sketched;
} Tally;

// `rival` may be null.
void tally_add(Tally *tally, Verdict verdict, const Verdict *rival, bool is_oracle);

// With a field, each record is labelled with it. Execution is scored on the examples whose gold
// query runs, and `gold_fails` counts the others.
void tally_write(const Tally *tally, Writer *writer, const char *field, const char *label);

// Writes any score, with the same labels.
void tally_put(Record *score, const Tally *tally, Writer *writer, const char *field,
               const char *label);
