// Feeding a parser from lines of text, or from a stream, in batches.
#pragma once

#include "parser/parser.h"
#include "stream/example.h"
#include "stream/writer.h"

typedef struct Answering Answering;

struct Answering {
    TextList model_paths; // with none, the model is in the stream
    bool splits[SPLITS];  // of the examples to answer
    const char *domain;   // for every question; may be null
    bool with_gold_sketch;

    // Called once the model is whole.
    Parser *(*start)(const Model *model);
    // Called for each batch, with the examples to add its results to.
    void (*annotate)(Parser *parser, const Question *questions, Record **examples, size_t count);

    Model *model;
    Parser *parser;
};

// Gives the lines of a file to `print`, as soon as they arrive. Needs `model_paths`.
void answer_lines(Answering *answering, const char *path,
                  void print(Parser *parser, const Question *questions, size_t count));

// Copies the streams to the writer. Returns how many examples were annotated.
size_t answer_streams(Answering *answering, const TextList *paths, Writer *writer);

void answering_free(Answering *answering);
