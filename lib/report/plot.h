// The kinds of picture.
#pragma once

#include "report/gnuplot.h"
#include "report/grid.h"

// The first row field is the x axis, each column is a curve with its spread as error bars, and the
// other row fields make panels.
void plot_curves(Grid *grid, Picture picture);

// Each example's `point`, in a panel by some labels and a colour by others. A `ch` score with a
// panel's labels goes into its title.
void plot_points(Spool *records, const TextList *panels, const TextList *colours, Picture picture);

// A heat map of each example's `attention`, under its labels.
void plot_attention(Spool *examples, const TextList *labels, Picture picture);

// The record's values of these fields, with commas between them.
const char *labels_of(Record *record, const TextList *fields);
