// Rules, one on each line, with tabs between their parts. Spaces and quotes are part of a rule,
// unless a header shows that a spreadsheet wrote the file. A header may give any order, and may
// have a title above it. Blank lines and comments are skipped.
#pragma once

#include "text/table.h"

enum { MOST_RULE_PARTS = 3 };

typedef struct {
    const Column *columns; // a rule needs the first two
    size_t column_count;
    const char *expected; // for messages: "a pattern, a tab and a replacement"
} RuleFormat;

// A part that the rule lacks is null.
typedef void TakeRule(void *context, const char *const *parts, Place place);

void rules_read(const char *path, RuleFormat format, TakeRule *take, void *context);
