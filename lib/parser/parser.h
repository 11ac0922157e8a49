// From raw questions to forms in the user's spelling: all that a model does, end to end.
#pragma once

#include "parser/model.h"

typedef struct {
    const char *text;
    const char *domain; // may be NULL
    Place place;
    bool is_anonymised; // already: then the answer keeps its markers
} Question;

typedef struct {
    const char *form;  // "" for a question without words
    double confidence; // from 0 to 1
    bool truncated;    // no form ended within the bound on length
} Answer;

// Best first, and at least one.
typedef struct {
    Answer *items;
    size_t count;
} Answers;

typedef struct Parser Parser;

// The model must outlive the parser.
Parser *parser_new(Model *model, size_t beam);

// The answers last until the next call. None depends on the other questions.
const Answers *parser_answer(Parser *parser, const Question *questions, size_t count);

void parser_free(Parser *parser);
