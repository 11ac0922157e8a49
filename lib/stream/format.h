// The `header` record, and the format version in it.
#pragma once

#include "stream/record.h"

// Every later release must read this version. docs/streams.md specifies it.
enum { FORMAT_VERSION = 1 };

void describe_header(Record *record);

// Fails, naming the version, if this release cannot read it.
void check_header(const Record *header);
