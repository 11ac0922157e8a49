#include "base/workers.h"

#include <pthread.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    Workers *team;
    size_t number;
    pthread_t thread;
} Worker;

struct Workers {
    size_t count;
    Worker *members;
    pthread_barrier_t barrier;
    Job *job; // NULL to stop
    void *context;
};

static void *serve(void *argument) {
    const Worker *self = argument;
    Workers *team = self->team;
    for (;;) {
        pthread_barrier_wait(&team->barrier);
        if (!team->job)
            return NULL;
        team->job(team->context, self->number);
        pthread_barrier_wait(&team->barrier);
    }
}

Workers *workers_start(size_t count) {
    Workers *team = allocate(1, sizeof *team);
    team->count = count;
    team->members = allocate(count, sizeof *team->members);
    int error = pthread_barrier_init(&team->barrier, NULL, (unsigned)count);
    for (size_t i = 1; i < count && !error; i++) {
        team->members[i] = (Worker){.team = team, .number = i};
        error = pthread_create(&team->members[i].thread, NULL, serve, &team->members[i]);
    }
    if (error)
        fail("cannot start %zu threads: %s", count, strerror(error));
    return team;
}

void workers_run(Workers *workers, Job *job, void *context) {
    workers->job = job;
    workers->context = context;
    pthread_barrier_wait(&workers->barrier);
    job(context, 0);
    pthread_barrier_wait(&workers->barrier);
}

void workers_stop(Workers *workers) {
    workers->job = NULL;
    pthread_barrier_wait(&workers->barrier);
    for (size_t i = 1; i < workers->count; i++)
        pthread_join(workers->members[i].thread, NULL);
    pthread_barrier_destroy(&workers->barrier);
    free(workers->members);
    free(workers);
}
