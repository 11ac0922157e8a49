#include "link/patterns.h"

#include <string.h>

#include "base/buffer.h"
#include "base/options.h"
#include "text/form_tokens.h"

// Unlike a backslash, it is spelt the same in every dialect.
#define USUAL_ESCAPE "!"

typedef struct {
    size_t opening, closing; // its quotes, among the units
    char escape;             // 0 if the query names none
} Pattern;

Wildcards wildcards_in(const char *text) {
    return (strchr(text, '%') ? 1U : 0) | (strchr(text, '_') ? 2U : 0);
}

const char *wildcards_text(Wildcards wildcards) {
    return (const char *[]){"", "%", "_", "%_"}[wildcards];
}

static const char *unit_at(Texts query, size_t at) {
    return at < query.count ? query.items[at] : "";
}

// After the last one. One that is joined to more text is passed over.
static bool next_pattern(Texts query, Pattern *pattern) {
    for (size_t at = pattern->closing + 1; at < query.count; at++) {
        if (!is_opening_quote(query.items[at]))
            continue;
        *pattern = (Pattern){at, at, 0};
        while (at < query.count && !is_closing_quote(query.items[at]))
            at++;
        pattern->closing = at;
        if (is_one_of("escape", unit_at(query, at + 1)))
            pattern->escape = *unit_at(query, at + 3);
        if (at < query.count && is_one_of("like|ilike", query.items[pattern->opening - 1]) &&
            !strpbrk(unit_at(query, at + 1), "|+"))
            return true;
    }
    return false;
}

Wildcards wildcards_passed_on(Texts query, const char *word, Arena *arena) {
    Wildcards own = wildcards_in(word);
    for (Pattern pattern = {0}; own && next_pattern(query, &pattern);) {
        Buffer text = {0};
        for (size_t at = pattern.opening; at <= pattern.closing; at++)
            buffer_add_text(&text, query.items[at] + is_closing_quote(query.items[at]));
        if (strcasestr(buffer_finish(&text, arena), word) && !pattern.escape)
            return own;
    }
    return 0;
}

static const char *escaped(const char *text, const char *signs, char escape, Arena *arena) {
    Buffer result = {0};
    for (; *text; text++) {
        if (strchr(signs, *text))
            buffer_add_char(&result, escape);
        buffer_add_char(&result, *text);
    }
    return buffer_finish(&result, arena);
}

void escape_patterns(Texts query, const bool *is_copy, Wildcards wildcards, Arena *arena) {
    for (Pattern pattern = {0}; wildcards && next_pattern(query, &pattern);) {
        bool has_any = false;
        for (size_t at = pattern.opening; at < pattern.closing; at++)
            has_any |= is_copy[at] && wildcards_in(query.items[at]) & wildcards;
        char escape = (char)(pattern.escape ? pattern.escape : *USUAL_ESCAPE);
        for (size_t at = pattern.opening; has_any && at < pattern.closing; at++) {
            if (!pattern.escape)
                query.items[at] = escaped(query.items[at], USUAL_ESCAPE, escape, arena);
            if (is_copy[at])
                query.items[at] =
                    escaped(query.items[at], wildcards_text(wildcards), escape, arena);
        }
        if (has_any && !pattern.escape)
            query.items[pattern.closing] =
                arena_join(arena, query.items[pattern.closing], "\tESCAPE\t'" USUAL_ESCAPE "'");
    }
}
