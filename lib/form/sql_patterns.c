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
        if (is_one_of("escape", next_token(&ahead, arena)) && form_next(&ahead))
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

static void add_escaped(Buffer *to, const char *text, const char *special, char escape) {
    for (; *text; text++) {
        if (strchr(special, *text))
            buffer_add_char(to, escape);
        buffer_add_char(to, *text);
    }
}

const char *escape_patterns(const char *query, const char *question, Wildcards wildcards,
                            Arena *arena) {
    Buffer escaped = {0};
    size_t done = 0;
    Pattern pattern;
    for (FormScanner scanner = {.form = query}; next_pattern(&scanner, &pattern, arena);) {
        Span typed = {pattern.span.start + 1, pattern.span.end - 1};
        if (!strcasestr(question, span_text(arena, query, typed)))
            typed = string_content(query, pattern.span);
        const char *text = span_text(arena, query, typed);
        if (!(wildcards_in(text) & wildcards))
            continue;
        const char *special = wildcards_text(wildcards);
        buffer_add(&escaped, query + done, typed.start - done);
        if (pattern.escape)
            add_escaped(&escaped, text, special, pattern.escape);
        else
            add_escaped(&escaped, text, arena_join(arena, special, USUAL_ESCAPE), *USUAL_ESCAPE);
        buffer_add(&escaped, query + typed.end, pattern.span.end - typed.end);
        buffer_add_text(&escaped, pattern.escape ? "" : " ESCAPE '" USUAL_ESCAPE "'");
        done = pattern.span.end;
    }
    buffer_add_text(&escaped, query + done);
    return buffer_finish(&escaped, arena);
}
