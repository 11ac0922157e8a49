// Feeding a parser from lines of text, or from a stream, in batches.
#pragma once

#include "parser/parser.h"
#include "stream/example.h"
#include "stream/spool.h"

enum { ANSWERING_BATCH = 48 };

typedef struct {
    Parser *parser;
    Split split;           // of the examples to answer
    const char *domain;    // for every question; may be NULL
    size_t alternatives;   // how many forms to list with their confidence; 0 for the best alone
    double min_confidence; // below it, the answer is empty

    Question questions[ANSWERING_BATCH];
    size_t waiting;
    Arena texts;
} Answering;

// One line on stdout for each line of the file, as soon as it can.
void answer_lines(Answering *answering, const char *path);

// Writes the held records, with a prediction in each example of the split, and clears them.
void answer_records(Answering *answering, Spool *held, Writer *writer);
