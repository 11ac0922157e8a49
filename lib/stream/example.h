// What every tool needs to know about `example` records.
#pragma once

#include "stream/record.h"

#define SPLIT_CHOICES "train|dev|test"

#define DEFAULT_DOMAIN "default"

typedef enum { TRAIN, DEV, TEST, SPLITS } Split;

extern const char *const split_names[SPLITS];

// Fails if the split is missing or unknown.
Split example_split(Record *example);

// False for other kinds of record.
bool is_example_of(Record *record, Split split);

// True if its prediction had help from its gold annotation.
bool is_oracle_example(const Record *example);

// The fields joined by tabs, to find the same example in another stream.
const char *example_key(Record *example, const TextList *fields);

// Fails on a record that was learned or made from training examples. Once those are split anew, it
// would carry knowledge of test examples.
void refuse_if_learned(const Record *record);

[[noreturn]] void fail_without_examples(Split split);
