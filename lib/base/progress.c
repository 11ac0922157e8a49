#include "base/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"

static constexpr int BAR_WIDTH = 16;
static constexpr double redraw_seconds = 0.1;

double clock_seconds() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Progress progress_start(size_t first_epoch, size_t epochs, size_t examples, bool quiet) {
    double now = clock_seconds();
    return (Progress){.epochs = epochs,
                      .examples = examples,
                      .epoch = first_epoch,
                      .first_epoch = first_epoch,
                      .started = now,
                      .epoch_started = now,
                      .quiet = quiet,
                      .on_terminal = isatty(STDERR_FILENO)};
}

static void draw_bar(const char *status, double share) {
    Buffer line = {};
    buffer_add_char(&line, '[');
    for (int i = 0; i < BAR_WIDTH; i++)
        buffer_add_char(&line, i + 1 <= share * BAR_WIDTH ? '#' : '.');
    buffer_format(&line, "] %s", status);
    struct winsize window = {};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    // A line that wrapped could not be drawn over.
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, line.text);
    buffer_free(&line);
}

static void show(Progress *progress, double now) {
    double done = (double)progress->epoch + (double)progress->seen / (double)progress->examples;
    double epoch_seconds = (now - progress->started) / (done - (double)progress->first_epoch);
    long left = (long)(epoch_seconds * ((double)progress->epochs - done) + 0.5);
    char status[128];
    snprintf(status, sizeof status, "epoch %zu/%zu  loss %.3f  %.0f examples/s  %ld:%02ld left",
             progress->epoch + 1, progress->epochs, progress->loss / (double)progress->seen,
             (double)progress->seen / (now - progress->epoch_started), left / 60, left % 60);
    if (progress->on_terminal) {
        draw_bar(status, done / (double)progress->epochs);
        progress->drawn = now;
    } else {
        note("%s", status);
    }
}

void progress_add(Progress *progress, size_t examples, double loss) {
    progress->seen += examples;
    progress->loss += loss;
    double now = clock_seconds();
    bool epoch_done = progress->seen == progress->examples;
    bool all_done = epoch_done && progress->epoch + 1 == progress->epochs;
    bool due =
        progress->on_terminal ? all_done || now - progress->drawn >= redraw_seconds : epoch_done;
    if (due && !progress->quiet)
        show(progress, now);
    if (epoch_done) {
        progress->epoch++;
        progress->seen = 0;
        progress->loss = 0;
        progress->epoch_started = now;
    }
}

void progress_stop(Progress *progress) {
    if (progress->drawn > 0)
        fputc('\n', stderr);
    progress->drawn = 0;
}
