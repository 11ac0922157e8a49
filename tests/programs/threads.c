// threads MODEL QUESTION...: several threads parse the questions through libsempipe at once. Prints
// each form, or its error, if they all agree.
// It avoids C23, as a user's program may.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "sempipe.h"

enum { THREADS = 4, ROUNDS = 20 };

static sempipe_model *model;
static char **questions, **expected;
static int count;

static char *outcome(int i) {
    sempipe_error error;
    char *form = sempipe_parse(model, questions[i], NULL, NULL, &error);
    return form ? form : strdup(error.message);
}

static void *work(void *disagrees) {
    for (int i = 0; i < ROUNDS * count; i++) {
        char *got = outcome(i % count);
        *(bool *)disagrees |= strcmp(got, expected[i % count]) != 0;
        free(got);
    }
    return NULL;
}

int main(int argc, char **argv) {
    sempipe_error error;
    if (!(model = sempipe_model_load(argv[1], &error)))
        return printf("refused: %s\n", error.message) < 0;
    questions = argv + 2;
    count = argc - 2;
    expected = calloc((size_t)count, sizeof *expected);
    for (int i = 0; i < count; i++)
        puts(expected[i] = outcome(i));

    pthread_t threads[THREADS];
    bool disagrees[THREADS] = {0}, failed = false;
    for (int t = 0; t < THREADS; t++)
        pthread_create(&threads[t], NULL, work, &disagrees[t]);
    for (int t = 0; t < THREADS; t++)
        failed |= pthread_join(threads[t], NULL) != 0 || disagrees[t];
    volatile float tiny = 1e-38F; // the caller's arithmetic must be as it was
    failed |= tiny / 4 == 0;
    for (int i = 0; i < count; i++)
        free(expected[i]);
    free(expected);
    sempipe_model_free(model);
    return failed;
}
