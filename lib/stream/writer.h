// Writes one stream. Only writer_finish writes the `end` that makes it whole.
#pragma once

#include <stdio.h>

#include "base/options.h"
#include "stream/record.h"

typedef struct Writer Writer;

Writer *writer_open(FILE *file, const char *name);

// Sends the header at once: if the tool then fails, `cat` of its output with others is still seen
// as cut.
Writer *writer_open_stdout();

void writer_put(Writer *writer, const Record *record);

void writer_flush(Writer *writer);

// Adds the command's provenance and the `end`, checks that all was written, and frees the writer.
void writer_finish(Writer *writer, const Command *command);

// Frees the writer, and leaves its stream cut.
void writer_abandon(Writer *writer);
