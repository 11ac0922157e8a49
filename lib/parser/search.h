// Beam search, many questions at a time. A beam of 1 is greedy search.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

typedef struct {
    Tokens form;
    double log_probability, doubt;
    bool truncated; // it had not ended at the bound on length
} Parse;

// Best first. There is at least one, and at most the beam.
typedef struct {
    Parse *items;
    size_t count;
} Parses;

// What only the caller knows of the questions.
typedef struct {
    const bool *const *bare; // [question][position]: the word may be copied outside quotes
    // Null, or how much to take from the score of a form, or of the start of one.
    double (*doubt)(void *context, size_t question, Tokens form, bool is_whole);
    void *context;
    bool wants_only_best; // then the other parses may be missing
} Advice;

typedef struct Search Search;

// The model must be packed.
Search *search_new(const Model *model, size_t beam);

// The result is valid until the next call. No question's parses depend on the others.
const Parses *search_run(Search *search, const Example *questions, size_t count, Advice advice);

void search_free(Search *search);
