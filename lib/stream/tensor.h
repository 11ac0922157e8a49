// `tensor` records: little-endian float32 values with a checksum.
#pragma once

#include "stream/record.h"

// The record refers to the values, and does not copy them.
void tensor_describe(Record *record, const char *name, const float *values, size_t rows,
                     size_t columns);

// Fails unless the record holds undamaged, finite values of this shape.
void tensor_read(Record *record, float *values, size_t rows, size_t columns);

// XXH64 as 16 hexadecimal digits, which survive languages without 64-bit integers.
Value checksum_value(Record *owner, uint64_t hash);
bool checksum_holds(Record *record, uint64_t hash);
