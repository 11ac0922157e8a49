// The text of --help.
#pragma once

#include "base/options.h"

void print_help(const Command *command);
