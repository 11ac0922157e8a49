// The record in which a tool says how it was run. It holds no times, hosts or paths.
#pragma once

#include "base/options.h"
#include "stream/record.h"

void provenance_describe(Record *record, const Command *command);

// The option's present value.
Value option_value(Record *owner, const Option *option);
