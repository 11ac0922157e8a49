#include "base/error.h"

#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

static const char *tool = "sempipe";
static const char *unfinished_file;

void set_tool_name(const char *name) {
    tool = name;
}

const char *tool_name() {
    return tool;
}

void remove_on_failure(const char *path) {
    unfinished_file = path;
}

typedef struct {
    jmp_buf start;
    char *message;
    size_t size;
} Attempt;

static thread_local Attempt *present_attempt;

bool attempt(Task *task, void *context, char *message, size_t size) {
    Attempt own = {.message = message, .size = size}, *const outer = present_attempt;
    present_attempt = &own;
    if (setjmp(own.start)) {
        present_attempt = outer;
        return false;
    }
    task(context);
    present_attempt = outer;
    return true;
}

// One write for each message, so that the stages of a pipe do not interleave theirs.
[[gnu::format(printf, 2, 0)]] static void say(Place place, const char *format, va_list arguments) {
    char where[PATH_MAX + 64] = "", message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    if (place.source && !place.number)
        snprintf(where, sizeof where, "%s: ", place.source);
    else if (place.source && place.unit)
        snprintf(where, sizeof where, "%s: %s %zu: ", place.source, place.unit, place.number);
    else if (place.source)
        snprintf(where, sizeof where, "%s:%zu: ", place.source, place.number);
    if (present_attempt)
        snprintf(present_attempt->message, present_attempt->size, "%s%s", where, message);
    else
        fprintf(stderr, "%s: %s%s\n", tool, where, message);
}

#define SAY(place, format)                                                                         \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        say(place, format, arguments);                                                             \
        va_end(arguments);                                                                         \
    } while (0)

[[noreturn]] static void stop(int status) {
    if (present_attempt)
        longjmp(present_attempt->start, 1);
    if (status == 2)
        fprintf(stderr, "Try '%s --help'.\n", tool);
    if (unfinished_file)
        unlink(unfinished_file);
    _exit(status);
}

void note(const char *format, ...) {
    SAY((Place){}, format);
}

void note_at(Place place, const char *format, ...) {
    SAY(place, format);
}

void fail(const char *format, ...) {
    SAY((Place){}, format);
    stop(1);
}

void fail_at(Place place, const char *format, ...) {
    SAY(place, format);
    stop(1);
}

void fail_usage(const char *format, ...) {
    SAY((Place){}, format);
    stop(2);
}
