#include "link/patterns.h"

#include <string.h>

#include "base/buffer.h"
#include "base/options.h"
#include "link/qualifiers.h"
#include "text/form_tokens.h"

// Unlike a backslash, it is spelt the same in every dialect.
#define USUAL_ESCAPE "!"

typedef struct {
    size_t first, end; // among the units
    size_t unclosed;   // brackets, which packing leaves out at the end
    char escape;       // 0 if the query names none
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

// Others could change what an escape means, or take no ESCAPE, as ANY does.
static bool opens_part(const char *unit) {
    return is_one_of("(|lower\t(|upper\t(|concat\t(|trim\t(|unaccent\t(", unit);
}

static bool comes_before_part(const char *unit, const char *next) {
    return !*unit || is_one_of("binary|lower|upper|concat|trim|unaccent", unit) ||
           (is_string_prefix(unit) && is_opening_quote(next));
}

// Without spaces, `||` and `+` share a unit with the names beside them.
static const char *after_joins(const char *unit) {
    for (const char *join; !is_opening_quote(unit) && (join = strpbrk(unit, "|+"));)
        unit = join + 1;
    return unit;
}

// Strings and columns, joined and in plain functions. False for anything else.
static bool read_parts(Texts query, Pattern *pattern) {
    for (size_t at = pattern->first; at < query.count; at++) {
        const char *unit = after_joins(query.items[at]);
        pattern->unclosed += opens_part(unit);
        if (opens_part(unit) || is_qualifier(unit) ||
            comes_before_part(unit, unit_at(query, at + 1)))
            continue;
        while (is_opening_quote(unit) && at < query.count && !is_closing_quote(query.items[at]))
            at++;
        if (at >= query.count || strpbrk(unit, "()") || *unit_at(query, at + 1) == '(')
            return false;
        for (at++; pattern->unclosed && *unit_at(query, at) == ')'; at++)
            pattern->unclosed--;
        pattern->end = at;
        const char *next = unit_at(query, at);
        if (*next == '|' || *next == '+')
            at--; // it may hold the next part
        else if (!is_one_of(pattern->unclosed ? "collate|," : "collate", next))
            return !pattern->unclosed || at == query.count;
    }
    return false;
}

// 0 unless it is a plain string of one sign.
static char escape_at(Texts query, size_t at) {
    at += is_string_prefix(unit_at(query, at));
    char escape = *unit_at(query, at + 1);
    return (char)(is_opening_quote(unit_at(query, at)) && !strchr(" '\"%_", escape) ? escape : 0);
}

// After the last one.
static bool next_pattern(Texts query, Pattern *pattern) {
    bool in_string = false;
    for (size_t at = pattern->end; at < query.count; at++) {
        const char *unit = query.items[at];
        in_string = is_in_string_after(in_string, unit);
        if (in_string || !is_one_of("like|ilike|like\t(|ilike\t(", unit))
            continue;
        *pattern = (Pattern){.first = at + 1, .unclosed = strchr(unit, '(') != nullptr};
        if (!read_parts(query, pattern))
            continue;
        if (!is_one_of("escape", unit_at(query, pattern->end)) ||
            (pattern->escape = escape_at(query, pattern->end + 1)))
            return true;
    }
    return false;
}

Wildcards wildcards_passed_on(Texts query, const char *word, Arena *arena) {
    Wildcards own = wildcards_in(word);
    for (Pattern pattern = {}; own && next_pattern(query, &pattern);) {
        Buffer text = {};
        for (size_t at = pattern.first; at < pattern.end; at++)
            buffer_add_text(&text, query.items[at] + is_closing_quote(query.items[at]));
        if (strcasestr(buffer_finish(&text, arena), word) && !pattern.escape)
            return own;
    }
    return 0;
}

static const char *escaped(const char *text, const char *signs, char escape, Arena *arena) {
    Buffer result = {};
    for (; *text; text++) {
        if (strchr(signs, *text))
            buffer_add_char(&result, escape);
        buffer_add_char(&result, *text);
    }
    return buffer_finish(&result, arena);
}

// Without an ESCAPE of its own, a backslash is one in some dialects.
static bool needs_escapes(Texts query, const bool *is_copy, Pattern pattern, Wildcards wildcards) {
    bool needs = pattern.escape, in_string = false;
    for (size_t at = pattern.first; at < pattern.end; at++) {
        const char *unit = query.items[at];
        in_string = is_in_string_after(in_string, unit);
        needs |= in_string && is_copy[at] && (wildcards_in(unit) & wildcards || strchr(unit, '\\'));
    }
    return needs;
}

static void escape_pattern(Texts query, const bool *is_copy, Pattern pattern, Wildcards wildcards,
                           Arena *arena) {
    char escape[] = {(char)(pattern.escape ? pattern.escape : *USUAL_ESCAPE), '\0'};
    bool in_string = false;
    for (size_t at = pattern.first; at < pattern.end; at++) {
        const char **unit = &query.items[at];
        if (!(in_string = is_in_string_after(in_string, *unit)))
            continue;
        if (is_copy[at] || !pattern.escape)
            *unit = escaped(*unit, escape, *escape, arena);
        if (is_copy[at])
            *unit = escaped(*unit, wildcards_text(wildcards), *escape, arena);
    }
    const char **last = &query.items[pattern.end - 1];
    for (size_t i = 0; !pattern.escape && i <= pattern.unclosed; i++)
        *last =
            arena_join(arena, *last, i < pattern.unclosed ? "\t)" : "\tESCAPE\t'" USUAL_ESCAPE "'");
}

void escape_patterns(Texts query, const bool *is_copy, Wildcards wildcards, Arena *arena) {
    for (Pattern pattern = {}; next_pattern(query, &pattern);)
        if (needs_escapes(query, is_copy, pattern, wildcards))
            escape_pattern(query, is_copy, pattern, wildcards, arena);
}
