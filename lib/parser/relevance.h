// The words of a question that are about its domain: those whose vectors lie nearest to one of the
// domain's keywords.
#pragma once

#include "link/corpus.h"
#include "link/vectors.h"
#include "parser/domains.h"

// Starts zeroed.
typedef struct {
    Domains keywords;
    size_t count; // of words to mark; 0 if nothing is known
} Relevance;

// What has been worked out so far, for one Relevance and its vectors. Starts zeroed.
typedef struct {
    Names pairs;                   // of a domain and a word
    LIST(float) cosines;           // for each pair
    LIST(const float **) keywords; // for each domain, their vectors
    Buffer key;
} Nearness;

void nearness_free(Nearness *known);

// Their positions from 0, the nearest first, and of equals the later. Words without a vector come
// last.
Positions relevant_words(Nearness *known, const Relevance *relevance, const Vectors *vectors,
                         const char *domain, Texts words, Arena *arena);

// Adds what `from` knows of domains that `to` lacks.
void relevance_extend(Relevance *to, const Relevance *from);

// As the fields `keywords` and `relevant_count` of a record, and back.
void relevance_describe(Record *record, const Relevance *relevance);
void relevance_read(Relevance *relevance, Record *record);
