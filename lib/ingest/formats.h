// The text formats. Each reader takes `lines` at its first line that is not blank.
#pragma once

#include <jansson.h>

#include "ingest/intake.h"
#include "text/table.h"

// Pairs, or plain questions, with a separator in this range.
void read_pairs(Intake *intake, Lines *lines, Separator first, Separator last);

void read_json_lines(Intake *intake, Lines *lines);

typedef struct {
    bool by_query;    // rather than by question
    const char *fold; // the fold to test on; may be null
} Division;

// A file that is one JSON list, in either of the formats below.
void read_json_list(Intake *intake, Lines *lines, Division division);

// The format of Finegan-Dollak et al. 2018.
void read_text2sql(Intake *intake, const json_t *queries, Place file, Division division);

// The format of Li et al. 2020: for each split, five lists.
bool is_damp_json(const json_t *root);
void read_damp(Intake *intake, const json_t *root, Place file);
