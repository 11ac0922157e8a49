// Finds where a MessagePack object ends, without unpacking it. msgpack-c allocates whatever a
// length field claims, so a record is measured, and seen to be whole, before it is handed over.
#pragma once

#include <stdint.h>

#include "base/error.h"

// Starts zeroed.
typedef struct {
    uint64_t length;   // bytes measured so far
    uint64_t measured; // values passed
    uint64_t children; // values that the arrays and maps so far have announced
} Extent;

// Returns true once the whole object lies within `available` bytes. Call again when more arrive.
// Fails if the object is past the limits on a record.
bool extent_measure(Extent *extent, const char *bytes, size_t available, Place place);

bool starts_a_map(char first_byte);
