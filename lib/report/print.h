// Printing a sheet on stdout. In every format, what a label says stays plain text.
#pragma once

#include "report/sheet.h"

void print_text(const Sheet *sheet);
void print_markdown(const Sheet *sheet);
void print_csv(const Sheet *sheet);
void print_latex(const Sheet *sheet);
