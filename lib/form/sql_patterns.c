#include "form/sql_patterns.h"

#include <string.h>

#include "base/buffer.h"
#include "base/options.h"
#include "text/form_tokens.h"

// Unlike a backslash, it is spelt the same in every dialect.
#define USUAL_ESCAPE "!"

typedef struct {
    Span span;   // with its quotes
    char escape; // 0 if the query names none
} Pattern;

Wildcards wildcards_in(const char *text) {
    return (strchr(text, '%') ? 1U : 0) | (strchr(text, '_') ? 2U : 0);
}

const char *wildcards_text(Wildcards wildcards) {
    return (const char *[]){"", "%", "_", "%_"}[wildcards];
}

static const char *next_token(FormScanner *scanner, Arena *arena) {
    return form_next(scanner) ? span_text(arena, scanner->form, scanner->token) : "";
}

static bool next_pattern(FormScanner *scanner, Pattern *pattern, Arena *arena) {
    for (const char *before = "", *token; *(token = next_token(scanner, arena)); before = token) {
        if (!is_one_of("like|ilike", before) || !is_quoted_string(token))
            continue;
        *pattern = (Pattern){.span = scanner->token};
        FormScanner ahead = *scanner;
        const char *after = next_token(&ahead, arena);
        if (*after == '|' || *after == '+') // it is only part of the pattern
            continue;
        if (is_one_of("escape", after) && form_next(&ahead))
            pattern->escape = ahead.form[ahead.token.start + 1];
        return true;
    }
    return false;
}

Wildcards wildcards_passed_on(const char *query, const char *word, Arena *arena) {
    Wildcards own = wildcards_in(word);
    Pattern pattern;
    for (FormScanner scanner = {.form = query}; own && next_pattern(&scanner, &pattern, arena);)
        if (!pattern.escape && strcasestr(span_text(arena, query, pattern.span), word))
            return own;
    return 0;
}

// Marks the wildcards that these words bring into the span of the query. False if there are none.
static bool mark_typed(bool *typed, const char *query, Span span, const TextList *words,
                       Wildcards wildcards, Arena *arena) {
    const char *text = span_text(arena, query, span);
    bool has_any = false;
    for (size_t w = 0; w < words->count; w++) {
        const char *word = words->items[w];
        for (const char *at = text; wildcards_in(word) & wildcards && (at = strcasestr(at, word));
             at += strlen(word))
            for (size_t i = 0; word[i]; i++)
                if (strchr(wildcards_text(wildcards), word[i]))
                    has_any = typed[span.start + (size_t)(at - text) + i] = true;
    }
    return has_any;
}

// A `%` at either end is the query's own, unless the question has the pattern only with it.
static Span typed_part(const char *query, Span pattern, const TextList *words, Arena *arena) {
    Span content = string_content(query, pattern), whole = {pattern.start + 1, pattern.end - 1};
    bool has_content = false, has_whole = false;
    for (size_t w = 0; w < words->count; w++) {
        has_content |= strcasecmp(words->items[w], span_text(arena, query, content)) == 0;
        has_whole |= strcasecmp(words->items[w], span_text(arena, query, whole)) == 0;
    }
    return has_whole && !has_content ? whole : content;
}

const char *escape_patterns(const char *query, const TextList *words, Wildcards wildcards,
                            Arena *arena) {
    Buffer escaped = {0};
    bool *typed = arena_zeroed(arena, strlen(query), sizeof *typed);
    size_t done = 0;
    Pattern pattern;
    for (FormScanner scanner = {.form = query}; next_pattern(&scanner, &pattern, arena);) {
        if (!mark_typed(typed, query, typed_part(query, pattern.span, words, arena), words,
                        wildcards, arena))
            continue;
        for (; done < pattern.span.end; done++) {
            if (typed[done] ||
                (!pattern.escape && done > pattern.span.start && query[done] == *USUAL_ESCAPE))
                buffer_add(&escaped, pattern.escape ? &pattern.escape : USUAL_ESCAPE, 1);
            buffer_add_char(&escaped, query[done]);
        }
        buffer_add_text(&escaped, pattern.escape ? "" : " ESCAPE '" USUAL_ESCAPE "'");
    }
    buffer_add_text(&escaped, query + done);
    return buffer_finish(&escaped, arena);
}
