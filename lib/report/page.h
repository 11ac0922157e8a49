// One HTML page on stdout that needs no other file. Users' text stays text.
#pragma once

#include "report/gnuplot.h"
#include "report/sheet.h"

// `title` may be null.
void page_start(const char *title);

void page_table(const Sheet *sheet);
void page_picture(const char *bytes, size_t length, bool is_png);

// The examples, with the tokens marked where form and prediction differ. `total` counts those that
// are not shown too.
void page_errors(Spool *examples, size_t total);

// Ends the page with the contents of others that `report` made.
void page_finish(const TextList *others);
