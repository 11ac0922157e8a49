// Beam search, many questions at a time. A beam of 1 is greedy search.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

typedef struct {
    Tokens form;
    double log_probability;
    bool truncated; // it had not ended at the bound on length
} Parse;

// Best first. There is at least one, and at most the beam.
typedef struct {
    Parse *items;
    size_t count;
} Parses;

typedef struct Search Search;

// The model must be packed.
Search *search_new(const Model *model, size_t beam);

// `bare[i][position]` says whether a question's word may be copied outside quotes. The result is
// valid until the next call. No question's parses depend on the others.
const Parses *search_run(Search *search, const Example *questions, const bool *const *bare,
                         size_t count);

void search_free(Search *search);
