// The text formats. Each reader takes `lines` at its first line that is not blank.
#pragma once

#include "ingest/intake.h"
#include "text/table.h"

// Pairs, or plain questions, with a separator in this range.
void read_pairs(Intake *intake, Lines *lines, Separator first, Separator last);

void read_json_lines(Intake *intake, Lines *lines);

typedef struct {
    bool by_query;    // rather than by question
    const char *fold; // the fold to test on; may be NULL
} Division;

// The format of Finegan-Dollak et al. 2018.
void read_text2sql(Intake *intake, Lines *lines, Division division);
