// libsempipe: parse questions with a trained model, or write a stage of a pipe.
// Build with `cc program.c $(pkg-config --cflags --libs sempipe)`.
//
// No function exits or prints. One that fails says why in `error`, which may be NULL. Text is
// UTF-8.
#ifndef SEMPIPE_H
#define SEMPIPE_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct {
    char message[512];
} sempipe_error;

// Any number of threads may parse with one model at once.
typedef struct sempipe_model sempipe_model;

// Reads a file that `train --save` wrote. NULL on failure.
sempipe_model *sempipe_model_load(const char *path, sempipe_error *error);

// The form that `decode --text` would give, for the caller to free(). NULL on failure. `domain` and
// `confidence` may be NULL.
char *sempipe_parse(sempipe_model *model, const char *question, const char *domain,
                    double *confidence, sempipe_error *error);

// Takes NULL too. No thread may still be parsing.
void sempipe_model_free(sempipe_model *model);

// Copies a stream record by record, and lets the caller change or drop each. For one thread.
typedef struct sempipe_stage sempipe_stage;

// Reads the file, or standard input for "-". The name goes into the provenance. Whatever
// goes wrong, here or later, is reported by sempipe_stage_close; every call takes what this
// returns.
sempipe_stage *sempipe_stage_open(const char *name, const char *path, FILE *output);

// Writes the present record, and moves on. False after the last, and once any call has failed.
bool sempipe_next(sempipe_stage *stage);

// A field of the present record; a number or a list comes as JSON. NULL if it is absent. The text
// lasts until the next record.
const char *sempipe_get(sempipe_stage *stage, const char *field);

// These copy what they are given.
void sempipe_set(sempipe_stage *stage, const char *field, const char *text);
void sempipe_set_number(sempipe_stage *stage, const char *field, double number);

// Leaves the present record out.
void sempipe_drop(sempipe_stage *stage);

// Frees the stage. Only if every record was read and no call failed, it marks the output as whole
// and returns true. Takes NULL too, as a failure.
bool sempipe_stage_close(sempipe_stage *stage, sempipe_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
