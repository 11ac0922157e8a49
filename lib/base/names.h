// A set of strings, numbered from 0 in the order they were first added.
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/memory.h"

#define NO_NAME SIZE_MAX

// Starts zeroed.
typedef struct {
    TextList list; // by number; the strings are the set's own copies
    struct NameEntry *index;
    Arena arena;
} Names;

// Returns the name's number, adding it if it is new.
size_t names_add(Names *names, const char *name);

// Returns the name's number, or NO_NAME.
size_t names_find(const Names *names, const char *name);

// Adds those that `to` lacks, after its own.
void names_extend(Names *to, const Names *from);

void names_free(Names *names);
