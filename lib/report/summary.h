// What a stream or a model holds, in a few lines for people.
#pragma once

#include "base/buffer.h"
#include "base/names.h"
#include "stream/example.h"

enum { SUMMARY_FIELDS = 2 }; // question and form

// The examples of one domain and split.
typedef struct {
    size_t examples;
    size_t having[SUMMARY_FIELDS], tokens[SUMMARY_FIELDS], longest[SUMMARY_FIELDS];
} Group;

typedef struct {
    size_t uses[SPLITS];
    bool in_model;
} TokenFacts;

// Starts zeroed.
typedef struct {
    Names kinds;
    SizeList kind_counts;
    Names group_names;
    LIST(Group) groups;
    Names tokens[SUMMARY_FIELDS];
    LIST(TokenFacts) facts[SUMMARY_FIELDS];
    size_t numbers; // in tensors
    Buffer models, provenance;
    TextList scratch;
} Summary;

void summary_add(Summary *summary, Record *record);

// Prints it on stdout, and frees it.
void summary_print(Summary *summary);
