#include "text/form_tokens.h"

#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "text/sql_names.h"

enum { LONGEST_OPTION = 5 };

typedef enum { LETTER, GAP, OPENING, CLOSING, SEPARATOR, SIGN } ByteClass;

// clang-format off
static const unsigned char classes[256] = {
    [0] = GAP, [' '] = GAP, ['\t'] = GAP, ['\n'] = GAP, ['\v'] = GAP, ['\f'] = GAP, ['\r'] = GAP,
    ['('] = OPENING, ['['] = OPENING, ['{'] = OPENING,
    [')'] = CLOSING, [']'] = CLOSING, ['}'] = CLOSING,
    [','] = SEPARATOR, [';'] = SEPARATOR,
    ['<'] = SIGN, ['>'] = SIGN, ['='] = SIGN, ['!'] = SIGN,
};
// clang-format on

static ByteClass class_of(char byte) {
    return classes[(unsigned char)byte];
}

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

static bool has_backslash(const char *quote) {
    size_t count = 0;
    while (*--quote == '\\')
        count++;
    return count % 2;
}

// A doubled quote, or one inside a word, is text. So is \" but not \', since SQL has 'C:\'.
size_t string_end(FormScanner *scanner, size_t start) {
    const char *form = scanner->form;
    char quote = form[start];
    bool *never_closes = &scanner->never_closes[quote == '"'];
    for (const char *at = form + start; !*never_closes && (at = strchr(at + 1, quote));) {
        if (quote == '"' && has_backslash(at))
            continue;
        if (at[1] == quote)
            at++;
        else if (!isalnum((unsigned char)at[1]))
            return (size_t)(at + 1 - form);
    }
    *never_closes = true;
    return 0;
}

bool is_string_prefix(const char *token) {
    return *token == 'N' && !token[1];
}

// After a key's colon, SQL's N, a short option, || or the like.
static bool starts_a_string(FormScanner *scanner, Span before) {
    const char *first = scanner->form + before.start, *quote = scanner->form + before.end;
    if (!is_quote(*quote) || quote[-1] == ':')
        return is_quote(*quote);
    bool has_prefix =
        (quote == first + 1 && *first == 'N') || strchr("|+/", quote[-1]) ||
        (quote - first <= LONGEST_OPTION && *first == '-' && isalpha((unsigned char)first[1]));
    return has_prefix && string_end(scanner, before.end);
}

bool form_next(FormScanner *scanner) {
    const char *form = scanner->form;
    size_t start = scanner->token.end;
    while (is_space(form[start]))
        start++;
    if (!form[start])
        return false;
    size_t end = is_quote(form[start]) ? string_end(scanner, start) : 0;
    if (!end) {
        ByteClass class = class_of(form[start]);
        bool ends_a_key = form[start] == ':' && start && is_quote(form[start - 1]); // in JSON
        for (end = start + 1; !ends_a_key && (class == LETTER || class == SIGN) &&
                              class_of(form[end]) == class &&
                              !starts_a_string(scanner, (Span){start, end});)
            end++;
    }
    scanner->token = (Span){start, end};
    return true;
}

void form_tokens(Arena *arena, const char *form, TextList *tokens) {
    tokens->count = 0;
    for (FormScanner scanner = {.form = form}; form_next(&scanner);)
        PUSH(tokens, span_text(arena, form, scanner.token));
}

bool have_same_tokens(const char *a, const char *b) {
    for (FormScanner x = {.form = a}, y = {.form = b};;) {
        bool more = form_next(&x);
        if (more != form_next(&y))
            return false;
        if (!more)
            return true;
        size_t length = x.token.end - x.token.start;
        if (length != y.token.end - y.token.start ||
            memcmp(a + x.token.start, b + y.token.start, length) != 0)
            return false;
    }
}

static bool spans_a_string(const char *form, Span token) {
    return is_quote(form[token.start]) && token.end - token.start > 1 &&
           form[token.end - 1] == form[token.start];
}

Span string_content(const char *form, Span string) {
    size_t start = string.start + 1, end = string.end - 1;
    start += start < end && form[start] == '%';
    end -= start < end && form[end - 1] == '%';
    return (Span){start, end};
}

static void add_string_spans(const char *form, Span string, SpanList *spans) {
    Span content = string_content(form, string);
    size_t at = content.start, last = content.end;
    PUSH(spans, (Span){string.start, at});
    while (at < last) {
        size_t start = at;
        while (at < last && !is_space(form[at]))
            at++;
        if (at > start)
            PUSH(spans, (Span){start, at});
        at++;
    }
    PUSH(spans, (Span){last, string.end});
}

void locate_pieces(Arena *arena, const char *form, TextList *pieces, SpanList *spans) {
    pieces->count = spans->count = 0;
    for (FormScanner scanner = {.form = form}; form_next(&scanner);) {
        bool is_string = spans_a_string(form, scanner.token);
        if (is_string)
            add_string_spans(form, scanner.token, spans);
        else
            PUSH(spans, scanner.token);
        while (pieces->count < spans->count) {
            Span span = spans->items[pieces->count];
            bool closes = is_string && pieces->count + 1 == spans->count;
            char *piece = span_text(arena, form, (Span){span.start - closes, span.end});
            if (closes)
                piece[0] = ' ';
            else if (!is_string && is_opening_quote(piece))
                piece = arena_join(arena, piece, " "); // a stray quote
            PUSH(pieces, piece);
        }
    }
}

void form_pieces(Arena *arena, const char *form, TextList *pieces) {
    SpanList spans = {};
    locate_pieces(arena, form, pieces, &spans);
    free(spans.items);
}

bool looks_like_sql(const char *text) {
    static const char *const starts[] = {"select", "delete from", "insert into"};
    for (size_t i = 0; i < LENGTH(starts); i++)
        if (strncasecmp(text, starts[i], strlen(starts[i])) == 0 &&
            is_space(text[strlen(starts[i])]))
            return true;
    return strncasecmp(text, "update ", 7) == 0 && strchr(text, '=');
}

// Of what goes with the line break after it: an SQL comment, or a shell's backslash. Or else 0.
static size_t line_end_length(const char *token, bool may_be_option) {
    if (*token == '\\')
        return token[1] == '\n' || token[1] == '\r';
    if (strncmp(token, "--", 2) != 0 || (may_be_option && isalpha((unsigned char)token[2])))
        return 0;
    size_t length = strcspn(token, "\r\n");
    return token[length] ? length : 0;
}

const char *form_tidy(Arena *arena, const char *form) {
    FormScanner scanner = {.form = normal_text(arena, form)};
    char *tidy = arena_allocate(arena, strlen(scanner.form) + 1, 1), *to = tidy;
    bool is_sql = looks_like_sql(scanner.form) || strncasecmp(scanner.form, "with ", 5) == 0 ||
                  *scanner.form == '-';
    for (size_t end = 0; form_next(&scanner); end = scanner.token.end) {
        const char *token = scanner.form + scanner.token.start;
        size_t line_length = line_end_length(token, !is_sql);
        if (line_length) {
            scanner.token.end = scanner.token.start + line_length;
            continue;
        }
        if (scanner.token.start > end && to > tidy)
            *to++ = ' ';
        to = mempcpy(to, scanner.form + scanner.token.start,
                     scanner.token.end - scanner.token.start);
    }
    *to = '\0';
    return tidy;
}

typedef struct {
    size_t tokens, depth;
    bool balanced;
} Shape;

static Shape measure(const char *form) {
    Shape shape = {.balanced = true};
    char expected[MAX_FORM_DEPTH];
    size_t open = 0;
    for (FormScanner scanner = {.form = form}; form_next(&scanner);) {
        char first = form[scanner.token.start];
        shape.tokens++;
        for (size_t i = scanner.token.start; is_quote(first) && i < scanner.token.end; i++)
            shape.tokens += is_space(form[i]);
        if (class_of(first) == OPENING) {
            shape.depth = max_size(shape.depth, open + 1);
            if (open == MAX_FORM_DEPTH)
                break;
            expected[open++] = closing_bracket_for(first);
        } else if (class_of(first) == CLOSING && (!open || expected[--open] != first)) {
            shape.balanced = false;
        }
    }
    shape.balanced &= !open;
    return shape;
}

bool form_check_balance(const char *form, Place place) {
    Shape shape = measure(form);
    if (shape.depth > MAX_FORM_DEPTH)
        fail_at(place, "the form's brackets nest deeper than the limit of %d", MAX_FORM_DEPTH);
    if (shape.tokens > MAX_FORM_TOKENS)
        fail_at(place, "the form has %zu tokens, and the limit is %d", shape.tokens,
                MAX_FORM_TOKENS);
    return shape.balanced;
}

void form_check(const char *form, Place place) {
    if (strlen(form) > min_size(MAX_FORM_DEPTH, MAX_FORM_TOKENS)) // or it has too few bytes
        form_check_balance(form, place);
}

bool form_is_balanced(const char *form) {
    return measure(form).balanced;
}

bool is_quoted_string(const char *token) {
    return spans_a_string(token, (Span){0, strlen(token)});
}

bool is_frame(const char *piece) {
    return piece[0] == '"' && piece[1] == ' ' && piece[2] && piece[2] != '\t';
}

bool is_opening_quote(const char *piece) {
    return is_quote(piece[0]) && (!piece[1] || (piece[1] == '%' && !piece[2]) || is_frame(piece));
}

bool is_closing_quote(const char *piece) {
    return piece[0] == ' ';
}

bool is_punctuation(const char *piece) {
    if (is_opening_quote(piece) || is_closing_quote(piece))
        return true;
    while (class_of(*piece) > GAP)
        piece++;
    return !*piece;
}

bool starts_a_name(const char *token) {
    return isalpha((unsigned char)*token) || *token == '_' || opens_masked_name(*token);
}

bool is_option(const char *token) {
    return *token == '-' && isalpha((unsigned char)token[strspn(token, "-")]);
}

bool is_sign(const char *token) {
    return class_of(token[0]) == SIGN;
}

char closing_bracket_for(char opening) {
    return (char)(opening == '(' ? ')' : opening + 2); // [] and {} in ASCII
}
