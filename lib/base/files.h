// Opening input, and writing output that is whole or absent.
#pragma once

#include <stdio.h>

// The path "-" is standard input.
FILE *input_open(const char *path);
const char *input_name(const char *path);
void input_close(FILE *file);

// Flushes, and fails if anything written so far was lost.
void output_flush(FILE *file, const char *name);

// A file that replaces `path` only once it is complete. Devices and pipes are written directly.
typedef struct {
    FILE *file;
    const char *name;
    char *final_path, *temporary_path;
} NewFile;

// Fails now if new_file_open would fail later. Leaves nothing behind.
void new_file_check(const char *path);

NewFile new_file_open(const char *path);
void new_file_commit(NewFile *output);
