#include "base/error.h"

#include <stdio.h>
#include <unistd.h>

static const char *tool = "sempipe";
static const char *unfinished_file;

void set_tool_name(const char *name) {
    tool = name;
}

const char *tool_name(void) {
    return tool;
}

void remove_on_failure(const char *path) {
    unfinished_file = path;
}

// One write for each message, so that the stages of a pipe do not interleave theirs.
__attribute__((format(printf, 2, 0))) static void say(Place place, const char *format,
                                                      va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    if (!place.source)
        fprintf(stderr, "%s: %s\n", tool, message);
    else if (!place.number)
        fprintf(stderr, "%s: %s: %s\n", tool, place.source, message);
    else if (place.unit)
        fprintf(stderr, "%s: %s: %s %zu: %s\n", tool, place.source, place.unit, place.number,
                message);
    else
        fprintf(stderr, "%s: %s:%zu: %s\n", tool, place.source, place.number, message);
}

#define SAY(place, format)                                                                         \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        say(place, format, arguments);                                                             \
        va_end(arguments);                                                                         \
    } while (0)

static _Noreturn void stop(int status) {
    if (unfinished_file)
        unlink(unfinished_file);
    _exit(status);
}

void note(const char *format, ...) {
    SAY((Place){0}, format);
}

void note_at(Place place, const char *format, ...) {
    SAY(place, format);
}

void fail(const char *format, ...) {
    SAY((Place){0}, format);
    stop(1);
}

void fail_at(Place place, const char *format, ...) {
    SAY(place, format);
    stop(1);
}

void fail_usage(const char *format, ...) {
    SAY((Place){0}, format);
    fprintf(stderr, "Try '%s --help'.\n", tool);
    stop(2);
}
