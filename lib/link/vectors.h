// Pretrained word vectors, each scaled to length 1.
#pragma once

#include "base/names.h"
#include "stream/record.h"

// Starts zeroed.
typedef struct {
    Names words; // folded
    size_t size;
    LIST(float) values;
} Vectors;

// Streams a GloVe, word2vec or fastText text file. Keeps the first `frequent` words, and the
// needed.
void vectors_load(Vectors *vectors, const char *path, size_t frequent, const Names *needed);

// Null if the word has none.
const float *vector_of(const Vectors *vectors, const char *word);

// As a `vectors` record, and back.
void vectors_describe(Record *record, const Vectors *vectors);
void vectors_read(Vectors *vectors, Record *record);

// True if they have one size, and the same vector for each word that both have.
bool vectors_agree(const Vectors *some, const Vectors *others);

void vectors_copy(Vectors *to, const Vectors *from);
void vectors_free(Vectors *vectors);
