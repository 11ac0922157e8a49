// Entities from an example's gold annotation: its `variables`, or else its form's typed constants,
// such as `boston : ci` and `texas:s`. Only those that the question names count.
#pragma once

#include "entity/markers.h"

typedef struct {
    Entities entities;
    const char *question, *form; // with markers
} Annotation;

// `annotation` starts zeroed, and can be used again. Its texts live in the example's arena.
void read_annotation(Record *example, Annotation *annotation);
