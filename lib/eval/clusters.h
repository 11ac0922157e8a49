// How far apart labelled vectors lie, in one pass.
#pragma once

#include "base/names.h"

// Starts zeroed.
typedef struct {
    size_t size, total; // of a vector, and how many there are
    Names labels;
    SizeList counts;      // for each label
    LIST(double *) means; // likewise
    double within;        // the squared distances to those means
} Clusters;

// Set `size` first.
void clusters_add(Clusters *clusters, const char *label, const double *vector);

// Fails, with the reason, where the index is undefined.
double calinski_harabasz(const Clusters *clusters);

void clusters_free(Clusters *clusters);
