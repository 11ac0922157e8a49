// A fixed team of threads. They wait briefly for the next job, and then sleep.
#pragma once

#include <stddef.h>

typedef struct Workers Workers;
typedef void Job(void *context, size_t worker);

// The caller is worker 0.
Workers *workers_start(size_t count);

// Runs the job once on each worker, and returns when all have finished.
void workers_run(Workers *workers, Job *job, void *context);

void workers_stop(Workers *workers);
