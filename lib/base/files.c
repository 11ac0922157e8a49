#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

FILE *input_open(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        fail("cannot read %s: %s", path, strerror(errno));
    return file;
}

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

void input_close(FILE *file) {
    if (file != stdin)
        fclose(file);
}

[[noreturn]] static void fail_to_write(const char *name) {
    fail("cannot write %s: %s", name, strerror(errno));
}

void output_flush(FILE *file, const char *name) {
    if (fflush(file) != 0 || ferror(file))
        fail_to_write(name);
}

static bool is_device_or_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

// The permissions of the file being replaced, or those a new file would get.
static mode_t permissions_for(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno != ENOENT || !*path)
            fail_to_write(path);
        mode_t mask = umask(0);
        umask(mask);
        return 0666 & ~mask;
    }
    errno = EISDIR;
    if (S_ISDIR(status.st_mode) || access(path, W_OK) != 0)
        fail_to_write(path);
    return status.st_mode & 0777;
}

NewFile new_file_open(const char *path) {
    NewFile output = {.name = path};
    if (is_device_or_pipe(path)) {
        output.file = fopen(path, "wb");
    } else {
        mode_t permissions = permissions_for(path);
        char *target = realpath(path, nullptr); // write through a symbolic link
        output.final_path = target ? target : copy_text(path);
        Buffer temporary = {};
        buffer_format(&temporary, "%s.part-XXXXXX", output.final_path);
        output.temporary_path = temporary.text;
        int descriptor = mkstemp(output.temporary_path);
        if (descriptor < 0)
            fail_to_write(path);
        remove_on_failure(output.temporary_path);
        fchmod(descriptor, permissions); // file systems without permissions may refuse
        output.file = fdopen(descriptor, "wb");
    }
    if (!output.file)
        fail_to_write(path);
    return output;
}

static void release(NewFile *output) {
    remove_on_failure(nullptr);
    free(output->final_path);
    free(output->temporary_path);
}

void new_file_check(const char *path) {
    if (is_device_or_pipe(path))
        return;
    NewFile trial = new_file_open(path);
    fclose(trial.file);
    if (trial.temporary_path)
        unlink(trial.temporary_path);
    release(&trial);
}

void new_file_commit(NewFile *output) {
    output_flush(output->file, output->name);
    bool replaces = output->temporary_path != nullptr;
    if ((replaces && fsync(fileno(output->file)) != 0) || fclose(output->file) != 0 ||
        (replaces && rename(output->temporary_path, output->final_path) != 0))
        fail_to_write(output->name);
    release(output);
}
