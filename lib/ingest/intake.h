// Where every text format's records go: completes, checks and writes each example.
#pragma once

#include "stream/example.h"
#include "stream/writer.h"

// The headings, or JSON keys, that are taken for these two fields, in order of preference.
#define QUESTION_NAMES                                                                             \
    "question|questions|utterance|utterances|sentence|nl|natural_language|text|prompt|input|"      \
    "source|src|query"
#define FORM_NAMES                                                                                 \
    "form|forms|logical_form|logicalform|logical_forms|lf|logic|sql|sql_query|parse|program|"      \
    "meaning|mr|query|target|tgt|output|completion"

// Where an example keeps a `kind` of the user's own.
#define OWN_KIND_FIELD "own_kind"

typedef struct {
    Writer *writer;
    const char *domain; // Null to keep the file's own
    int split;          // a Split, or -1 to keep the file's own
    bool quiet;

    Record record; // for the readers to fill
    size_t examples[SPLITS];
    size_t records, unbalanced; // in this file
    TextList words;
} Intake;

// Takes intake->record as someone typed it, and tidies its spaces and accents.
void intake_typed_example(Intake *intake);

// Takes a record of any kind as `dump` wrote it.
void intake_record(Intake *intake);

// Fails if the file gave nothing.
void intake_end_file(Intake *intake, const char *name);

void intake_free(Intake *intake);
