#include "eval/clusters.h"

#include <math.h>

#include "base/error.h"

// Welford's update, which loses nothing to cancellation.
void clusters_add(Clusters *clusters, const char *label, const double *vector) {
    size_t number = names_add(&clusters->labels, label);
    if (number == clusters->counts.count) {
        PUSH(&clusters->counts, 0);
        PUSH(&clusters->means, allocate(clusters->size, sizeof(double)));
    }
    double *mean = clusters->means.items[number], squares = 0;
    double share = 1 / (double)++clusters->counts.items[number];
    for (size_t i = 0; i < clusters->size; i++) {
        double difference = vector[i] - mean[i];
        mean[i] += difference * share;
        squares += difference * difference;
    }
    clusters->within += squares * (1 - share);
    clusters->total++;
}

double calinski_harabasz(const Clusters *clusters) {
    size_t count = clusters->counts.count;
    if (count < 2)
        fail("the index is undefined for a single cluster: every vector has the label '%s'",
             clusters->labels.list.items[0]);
    if (count == clusters->total)
        fail("the index is undefined: each of the %zu vectors has a label of its own", count);
    if (clusters->within == 0)
        fail("the index is undefined: in each cluster, all vectors are the same");
    double between = 0;
    for (size_t i = 0; i < clusters->size; i++) {
        double centre = 0;
        for (size_t c = 0; c < count; c++)
            centre += clusters->means.items[c][i] * (double)clusters->counts.items[c];
        for (size_t c = 0; c < count; c++)
            between += (double)clusters->counts.items[c] *
                       pow(clusters->means.items[c][i] - centre / (double)clusters->total, 2);
    }
    double index =
        between / (double)(count - 1) / (clusters->within / (double)(clusters->total - count));
    if (!isfinite(index))
        fail("the index is undefined: the vectors' squares are too large to add");
    return index;
}

void clusters_free(Clusters *clusters) {
    for (size_t c = 0; c < clusters->means.count; c++)
        free(clusters->means.items[c]);
    free(clusters->means.items);
    free(clusters->counts.items);
    names_free(&clusters->labels);
}
