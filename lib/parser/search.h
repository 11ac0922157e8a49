// Beam search, many questions at a time. A beam of 1 is greedy search.
#pragma once

#include "parser/model.h"

typedef struct {
    Tokens form;
    double log_probability;
    bool truncated; // no form ended within the bound on length
} Parse;

typedef struct Search Search;

// Packs the model's weights, which must not change afterwards.
Search *search_new(Model *model, size_t beam);

// The best parse of each question, valid until the next call. It does not depend on the others.
const Parse *search_run(Search *search, const Example *questions, size_t count);

void search_free(Search *search);
