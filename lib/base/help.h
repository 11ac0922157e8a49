// The text of --help.
#pragma once

#include "base/options.h"

void print_help(const Command *command);

// The same as a manual page, in roff.
void print_manual(const Command *command);

// For completion: a line for each option, with any choices.
void print_words(const Command *command);

// Replaces both texts.
void describe_option(const Option *option, Buffer *label, Buffer *text);
