// What a model makes of each word on its own, worked out once.
#pragma once

#include "parser/model.h"

typedef struct {
    size_t symbol;
    uint32_t name_words; // a bit for each word of the symbol's name that has this word's stem
    bool is_identical, is_in_context;
    float similarity;
} Match;

typedef struct {
    const char *plain; // as a copy would write it, in lower case and without accents
    // Rows of the words' table; 0 for none. With linking, the main one is the stem's.
    size_t main_row, own_row, shape_row;
    const float *vector;
    const Match *matches;
    size_t match_count;
} Word;

typedef struct WordCache WordCache;

WordCache *word_cache_new(const Model *model);

// Lasts until the next trim.
const Word *word_cache_get(WordCache *cache, const char *typed);

// Forgets everything if the cache has grown large.
void word_cache_trim(WordCache *cache);

void word_cache_free(WordCache *cache);
