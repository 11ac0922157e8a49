// Counting verdicts, and writing them as `score` records.
#pragma once

#include "eval/metrics.h"
#include "stream/writer.h"

// Starts zeroed.
typedef struct {
    size_t total;
    size_t correct[METRICS];
    size_t wins[METRICS], losses[METRICS]; // against another system
    bool is_paired, is_oracle;
} Tally;

// `rival` may be NULL.
void tally_add(Tally *tally, Verdict verdict, const Verdict *rival, bool is_oracle);

// With a field, each record is labelled with it.
void tally_write(const Tally *tally, Writer *writer, const char *field, const char *label);
