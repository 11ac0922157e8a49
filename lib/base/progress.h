// Training progress on stderr: a bar on a terminal, and a line for each epoch otherwise.
#pragma once

#include <stddef.h>

typedef struct {
    size_t epochs, examples; // in all, and in one epoch
    size_t epoch, seen;      // whole epochs done, and examples done in the next
    size_t first_epoch;
    double loss; // summed over `seen`
    double started, epoch_started, drawn;
    bool quiet, on_terminal;
} Progress;

// Seconds since some fixed moment.
double clock_seconds();

Progress progress_start(size_t first_epoch, size_t epochs, size_t examples, bool quiet);
void progress_add(Progress *progress, size_t examples, double loss);

// Leaves the bar's line, so that other messages can follow.
void progress_stop(Progress *progress);
