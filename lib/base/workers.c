#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

// About half a millisecond on an idle core.
enum { TRIES_BEFORE_SLEEP = 2000 };

typedef struct {
    Workers *team;
    size_t number;
    pthread_t thread;
    sem_t start;
} Worker;

struct Workers {
    size_t count;
    Worker *members;
    sem_t done;
    Job *job; // Null to stop
    void *context;
};

// Waking a sleeping core can take as long as a small job. Yielding leaves a shared one to others.
static void await(sem_t *signal) {
    for (int tries = 0; tries < TRIES_BEFORE_SLEEP; tries++) {
        if (sem_trywait(signal) == 0)
            return;
        sched_yield();
    }
    while (sem_wait(signal) != 0) // interrupted
        continue;
}

static void *serve(void *argument) {
    Worker *self = argument;
    Workers *team = self->team;
    for (await(&self->start); team->job; await(&self->start)) {
        team->job(team->context, self->number);
        sem_post(&team->done);
    }
    return nullptr;
}

Workers *workers_start(size_t count) {
    Workers *team = allocate(1, sizeof *team);
    team->count = count;
    team->members = allocate(count, sizeof *team->members);
    sem_init(&team->done, 0, 0);
    for (size_t i = 1; i < count; i++) {
        Worker *member = &team->members[i];
        *member = (Worker){.team = team, .number = i};
        sem_init(&member->start, 0, 0);
        int error = pthread_create(&member->thread, nullptr, serve, member);
        if (error)
            fail("cannot start %zu threads: %s", count, strerror(error));
    }
    return team;
}

static void hand_out(Workers *workers, Job *job, void *context) {
    workers->job = job;
    workers->context = context;
    for (size_t i = 1; i < workers->count; i++)
        sem_post(&workers->members[i].start);
}

void workers_run(Workers *workers, Job *job, void *context) {
    hand_out(workers, job, context);
    job(context, 0);
    for (size_t i = 1; i < workers->count; i++)
        await(&workers->done);
}

void workers_stop(Workers *workers) {
    hand_out(workers, nullptr, nullptr);
    for (size_t i = 1; i < workers->count; i++) {
        pthread_join(workers->members[i].thread, nullptr);
        sem_destroy(&workers->members[i].start);
    }
    sem_destroy(&workers->done);
    free(workers->members);
    free(workers);
}
