// Dealing whole groups of examples into train, dev and test.
#pragma once

#include <stdint.h>

#include "stream/example.h"

// The split of each group, for the caller to free. The splits' sizes come close to the ratio, and
// each that has a share gets a group. Fails if there are too few for that.
Split *partition_groups(const size_t *sizes, size_t count, const double ratio[SPLITS],
                        uint64_t seed);
