#include "text/sql_names.h"

#include <ctype.h>
#include <string.h>

#include "base/options.h"
#include "text/form_tokens.h"

#define SIGNS "=|<|>|!"
#define MATCHES "like|ilike|glob|regexp|rlike|match|between|in"
#define BEFORE_NAMES "from|join|update|into|table|exists|truncate|select|distinct|by"

static const char masked[LAST_MASK - FIRST_MASK + 2] = "\"`[] (){},;<>=!'.:";

// A quoted run, a word, or any other one byte.
typedef struct {
    const char *text;
    size_t start;
} Lexeme;

typedef LIST(Lexeme) Lexemes;

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || !isascii(byte) || byte == '_';
}

// Not a subscript, as in `tags[n]`, nor a list of values.
static size_t bracketed_length(const char *query, size_t start) {
    const char *name = query + start + 1;
    size_t length = strcspn(name, "[]");
    bool is_subscript = start && (is_word_byte(name[-2]) || strchr(")]\"", name[-2]));
    size_t unquoted = strcspn(name, "[]'\"");
    bool has_string = unquoted < length && !is_word_byte(query[start + unquoted]);
    bool has_name = *name != ' ' && !has_string && strspn(name, "0123456789,.:- ") < length;
    return name[length] == ']' && has_name && !is_subscript ? length + 2 : 1;
}

static size_t lexeme_length(FormScanner *strings, size_t start) {
    const char *text = strings->form + start, *end = text;
    if (*text == '[')
        return bracketed_length(strings->form, start);
    if (*text == '`')
        return (end = strchr(text + 1, '`')) ? (size_t)(end + 1 - text) : 1;
    if (*text == '"' || *text == '\'')
        return max_size(string_end(strings, start), start + 1) - start;
    while (is_word_byte(*end))
        end++;
    return max_size((size_t)(end - text), 1);
}

static Lexemes lexemes_of(const char *query, Arena *arena) {
    Lexemes lexemes = {};
    FormScanner strings = {.form = query};
    for (size_t at = 0, length; query[at]; at += length) {
        length = lexeme_length(&strings, at);
        if (!is_space(query[at]))
            PUSH(&lexemes, (Lexeme){arena_text(arena, query + at, length), at});
    }
    return lexemes;
}

static bool is_among(Lexemes query, size_t at, const char *choices) {
    return at < query.count && is_one_of(choices, query.items[at].text);
}

static bool is_dotted(Lexemes query, size_t at) {
    return is_among(query, at - 1, ".") || is_among(query, at + 1, ".");
}

// Unlike the value in `"Ely" = town`.
static bool is_compared_with_value(Lexemes query, size_t at) {
    size_t other = at + 1;
    while (is_among(query, other, SIGNS "|" MATCHES "|not|("))
        other++;
    return is_among(query, at + 1, "is") ||
           (other > at + 1 && other < query.count && !starts_a_name(query.items[other].text));
}

// MySQL and SQLite take double quotes for values too, so it takes a sure sign.
static bool has_double_quoted_name(Lexemes query) {
    for (size_t at = 0; at < query.count; at++)
        if (*query.items[at].text == '"' &&
            (is_dotted(query, at) || is_compared_with_value(query, at) ||
             is_among(query, at - 1, BEFORE_NAMES)))
            return true;
    return false;
}

// Follows a query, a lexeme at a time. Starts zeroed.
typedef struct {
    bool in_values, awaits_and;
} Clause;

static void follow(Clause *clause, Lexemes query, size_t at) {
    if (is_among(query, at, SIGNS "|" MATCHES "|values|then|else")) {
        *clause = (Clause){true, is_among(query, at, "between")};
    } else if (is_among(query, at, BEFORE_NAMES "|where|on|having|and|or|when|set|as|returning") ||
               (is_among(query, at, ",") && is_among(query, at + 2, "="))) {
        *clause = (Clause){.in_values = clause->awaits_and};
    }
}

SpanList quoted_names(const char *query, Arena *arena) {
    SpanList names = {};
    if (!strpbrk(query, "\"`["))
        return names;
    Lexemes lexemes = lexemes_of(query, arena);
    bool has_table = false, quotes_names = has_double_quoted_name(lexemes);
    for (size_t at = 0; !has_table && at < lexemes.count; at++)
        has_table = is_among(lexemes, at, "from|into|set|table|truncate");
    Clause clause = {};
    for (size_t at = 0; has_table && at < lexemes.count; at++) {
        Lexeme lexeme = lexemes.items[at];
        if (quotes_names)
            follow(&clause, lexemes, at);
        bool is_name = *lexeme.text == '"'
                           ? quotes_names && (!clause.in_values || is_dotted(lexemes, at))
                           : *lexeme.text == '`' || *lexeme.text == '[';
        if (is_name && lexeme.text[1])
            PUSH(&names, (Span){lexeme.start, lexeme.start + strlen(lexeme.text)});
    }
    free(lexemes.items);
    return names;
}

void mask_name(char *query, Span name) {
    for (char *byte = query + name.start; byte < query + name.end; byte++) {
        const char *place = strchr(masked, is_space(*byte) ? ' ' : *byte);
        *byte = (char)(place ? FIRST_MASK + (place - masked) : *byte);
    }
}

const char *with_masked_names(const char *query, Arena *arena) {
    SpanList names = quoted_names(query, arena);
    if (!names.count)
        return query;
    char *copy = arena_copy(arena, query);
    for (size_t i = 0; i < names.count; i++)
        mask_name(copy, names.items[i]);
    free(names.items);
    return copy;
}

void unmask_names(char *token) {
    while (*token && !opens_masked_name(*token))
        token++;
    for (; *token; token++)
        if (is_mask(*token))
            *token = masked[*token - FIRST_MASK];
}
