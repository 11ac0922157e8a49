// PCRE2 patterns on UTF-8 text, with limits that turn a pathological pattern into an error.
#pragma once

#include "base/buffer.h"
#include "text/words.h"

typedef struct Regex Regex;

enum {
    REGEX_ANY_CASE = 1,
    REGEX_WHOLE_WORDS = 2,
    REGEX_LITERAL = 4, // neither the pattern nor a replacement has special characters
};

// A bad pattern fails at `place`, or as bad usage if that is zeroed. The replacement may be null.
// In it, $1 and ${name} are groups and $$ is a dollar sign.
Regex *regex_new(const char *pattern, const char *replacement, unsigned flags, Place place);
void regex_free(Regex *regex);

// The first match at or after `from`. `place` is the text's, for messages.
bool regex_find(Regex *regex, const char *text, size_t from, Span *match, Place place);

// The replacement for the match that regex_find has just found in this text.
const char *regex_expand(Regex *regex, const char *text, Place place);

// The text with every match replaced. Results last until the next call.
const char *regex_replace_all(Regex *regex, const char *text, Place place);
