#include "eval/statistics.h"

#include <math.h>

static double binomial_chance(size_t successes, size_t trials, double p) {
    double k = (double)successes, n = (double)trials;
    return exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(p) +
               (n - k) * log1p(-p));
}

static double binomial_quantile(double level, size_t trials, double p) {
    // Nothing lies further out than ten standard deviations.
    double mean = (double)trials * p;
    size_t successes = (size_t)fmax(0, mean - 10 * sqrt(mean * (1 - p)) - 10);
    for (double below = 0; successes < trials; successes++)
        if ((below += binomial_chance(successes, trials, p)) >= level)
            break;
    return (double)successes / (double)trials;
}

Interval bootstrap_interval(size_t correct, size_t total) {
    double p = (double)correct / (double)total;
    if (!correct || correct == total)
        return (Interval){p, p};
    return (Interval){binomial_quantile(0.025, total, p), binomial_quantile(0.975, total, p)};
}

double paired_p_value(size_t wins, size_t losses) {
    double tail = 0;
    for (size_t k = 0; k <= wins && k <= losses; k++)
        tail += binomial_chance(k, wins + losses, 0.5);
    return fmin(1, 2 * tail);
}

// Welford's update.
void spread_add(Spread *spread, double value) {
    double before = value - spread->mean;
    spread->mean += before / (double)++spread->count;
    spread->squares += before * (value - spread->mean);
}

double spread_deviation(Spread spread) {
    return spread.count > 1 ? sqrt(spread.squares / (double)(spread.count - 1)) : 0;
}
