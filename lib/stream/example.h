// What every tool needs to know about `example` records.
#pragma once

#include "stream/record.h"

#define SPLIT_CHOICES "train|dev|test"

// True for an example of that split. Fails on an example whose split is missing or unknown.
bool is_example_of(Record *record, const char *split);

_Noreturn void fail_without_training_examples(void);
