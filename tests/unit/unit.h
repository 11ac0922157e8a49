// What every unit test includes. cmocka needs these headers first.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

#define TEST(name) static void name(void **)

#define assert_near(actual, expected, tolerance) assert_true(is_near(actual, expected, tolerance))

static inline int is_near(double actual, double expected, double tolerance) {
    int near = fabs(actual - expected) <= tolerance * (1 + fabs(expected));
    if (!near)
        print_error("got %.9g, expected %.9g\n", actual, expected);
    return near;
}

static inline void fill_randomly(float *values, size_t count, Random *random, double range) {
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((2 * random_unit(random) - 1) * range);
}
