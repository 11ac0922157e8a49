#pragma once

#include <stddef.h>

typedef struct {
    double low, high;
} Interval;

// The 95% percentile bootstrap interval of correct / total. Resampling right-or-wrong outcomes
// gives a binomial, so this is computed exactly, as if from endless resamples.
Interval bootstrap_interval(size_t correct, size_t total);

// McNemar's exact test, two-sided: the chance of so uneven a split of the examples that only one
// of two systems gets right, were they equally good.
double paired_p_value(size_t wins, size_t losses);

// Starts zeroed.
typedef struct {
    size_t count;
    double mean, squares;
} Spread;

void spread_add(Spread *spread, double value);

// The sample standard deviation; 0 for one value.
double spread_deviation(Spread spread);
