// What every fuzz target shares. A refusal is a good outcome; a crash, a sanitizer's report, a hang
// or a broken promise is a finding.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"

typedef struct {
    const char *path; // a file that holds the bytes
    const char *bytes;
    size_t size;
} Input;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool survives(Task *task, void *context) {
    char message[256];
    return attempt(task, context, message, sizeof message);
}

static inline void promise(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", what);
    abort();
}

static inline Input input_of(const void *data, size_t size) {
    static char path[32];
    static int file = -1;
    if (file < 0)
        snprintf(path, sizeof path, "/proc/self/fd/%d", file = memfd_create("input", 0));
    promise(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size, "a file");
    return (Input){path, data, size};
}

// Standard input stays open after a refusal, so loaders that read it leave no file behind.
static inline const char *as_standard_input(Input input) {
    promise(freopen(input.path, "rb", stdin), "standard input");
    return "-";
}

static inline FILE *nowhere() {
    static FILE *file;
    return file ? file : (file = fopen("/dev/null", "wb"));
}
