// Records as text for people to read.
#pragma once

#include <stdio.h>

#include "stream/record.h"

// Prints a score on one line, and any other record with a line for each field. With `fields`, only
// those are printed.
void view_record(FILE *file, const Record *record, const TextList *fields);

// What a terminal shows of a stream: the first few examples, every score, and a count of the rest.
typedef struct Preview Preview;

Preview *preview_new(FILE *file);
void preview_add(Preview *preview, const Record *record);
void preview_finish(Preview *preview);
