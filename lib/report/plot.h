// Plotting a grid through gnuplot, to stdout.
#pragma once

#include "report/grid.h"

// The first row field is the x axis, each column is a curve with its spread as error bars, and the
// other row fields make panels. `title` may be NULL.
void plot_grid(Grid *grid, bool as_png, const char *title);
