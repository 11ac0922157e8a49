// Messages on stderr, each prefixed with the tool's name.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(position) [[gnu::format(printf, position, (position) + 1)]]

// Where input came from: printed as "geo.tsv:12", or "standard input: record 12".
typedef struct {
    const char *source;
    const char *unit; // "record", for instance; null for a line
    size_t number;    // from 1; 0 for the source as a whole
} Place;

void set_tool_name(const char *name);
const char *tool_name();

PRINTF_LIKE(1) void note(const char *format, ...);
PRINTF_LIKE(2) void note_at(Place place, const char *format, ...);

// These exit with status 1, and do not flush stdout.
PRINTF_LIKE(1) [[noreturn]] void fail(const char *format, ...);
PRINTF_LIKE(2) [[noreturn]] void fail_at(Place place, const char *format, ...);

// Exits with status 2.
PRINTF_LIKE(1) [[noreturn]] void fail_usage(const char *format, ...);

typedef void Task(void *context);

// Runs the task on this thread with no output: its notes are dropped, and a failure comes back as
// false and a message. What the task held only in its own variables is then lost.
bool attempt(Task *task, void *context, char *message, size_t size);

// Names a half-written file to remove if the tool fails; null for none.
void remove_on_failure(const char *path);

// The ending of a plural noun: "%zu example%s".
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
