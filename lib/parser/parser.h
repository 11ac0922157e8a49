// From raw questions to forms in the user's spelling: all that a model does, end to end.
#pragma once

#include "parser/inspection.h"

// How many questions are best given at once.
enum { PARSER_BATCH = 24 };

typedef struct {
    const char *text;
    const char *domain; // may be null
    Place place;
    bool is_anonymised; // already: then the answer keeps its markers
    const char *sketch; // for a fine stage to follow; null for the coarse stage's
    Positions relevant; // without `items`, the model marks the words itself
} Question;

// A copy in the arena. The sketch is the gold one, or none.
Question question_of(Record *example, bool with_sketch, Arena *arena);

typedef struct {
    const char *form;  // "" for a question without words
    double confidence; // from 0 to 1
    bool truncated;    // no form ended within the bound on length
    bool is_ruled_out; // it might have changed every row of a table, so the form is empty
    size_t rank;       // in the search
} Answer;

// Best first, and at least one. A coarse stage's are sketches.
typedef struct {
    Answer *items;
    size_t count;
    const char *sketch;                    // that a coarse stage predicted, or null
    Attention attention, sketch_attention; // for the best, if asked for
} Answers;

typedef struct {
    size_t beam;
    bool with_attention;
    bool only_form; // of the best answer: the rest, and its confidence, may then be left unfinished
} ParserOptions;

// For one thread at a time; several may share a model.
typedef struct Parser Parser;

// Fails if the model has domains, and this is not one. It may be null.
void need_domain(const Model *model, const char *domain);

// The model must be packed, and must outlive the parser.
Parser *parser_new(const Model *model, ParserOptions options);

// The answers last until the next call. None depends on the other questions. Either all the
// questions have a sketch, or none.
const Answers *parser_answer(Parser *parser, const Question *questions, size_t count);

// A row for each question, from the model's own stage. It lasts until the next call.
const Matrix *parser_encode(Parser *parser, const Question *questions, size_t count);

void parser_free(Parser *parser);
