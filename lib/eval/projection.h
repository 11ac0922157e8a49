// Vectors seen along their two principal axes.
#pragma once

#include <stddef.h>

// Writes an x and a y for each row of `vectors`, which it uses up.
void project(float *points, float *vectors, size_t rows, size_t size);
