// Cutting forms into tokens, whatever their language. Brackets, commas, semicolons and comparison
// signs stand alone with or without spaces round them, and a quoted string is one token.
#pragma once

#include "text/words.h"

// Starts with only `form` set.
typedef struct {
    const char *form;
    Span token;
    bool never_closes[2]; // for each kind of quote
} FormScanner;

// Moves `token` on. False after the last.
bool form_next(FormScanner *scanner);

// The position after the quote that closes the one at `start`, or 0.
size_t string_end(FormScanner *scanner, size_t start);

// These replace the list, and the strings live in the arena.
void form_tokens(Arena *arena, const char *form, TextList *tokens);

bool have_same_tokens(const char *a, const char *b);

// The tokens as a model writes them: a quoted string is its opening quote, each word, and its
// closing quote. That one is spelt with a space before it, so that it differs from the opening one.
// A quote that never closes is a word, with a space after it.
void form_pieces(Arena *arena, const char *form, TextList *pieces);

// The same, with each piece's place in the form.
void locate_pieces(Arena *arena, const char *form, TextList *pieces, SpanList *spans);

// Inside a string's quotes and the wildcards of SQL's LIKE, which leaves the words as a question
// has them.
Span string_content(const char *form, Span string);

// By its first words.
bool looks_like_sql(const char *text);

// With single spaces, except inside quoted strings. An SQL comment before a line break goes, since
// it would swallow the lines after it, and so does a backslash there.
const char *form_tidy(Arena *arena, const char *form);

// Fails past the limits on tokens and nesting.
void form_check(const char *form, Place place);

// The same, and returns form_is_balanced.
bool form_check_balance(const char *form, Place place);

// True if every bracket is closed by one of its kind.
bool form_is_balanced(const char *form);

// These take a token or a piece.
static inline bool is_opening_bracket(const char *token) {
    return (*token == '(' || *token == '[' || *token == '{') && !token[1];
}

static inline bool is_closing_bracket(const char *token) {
    return (*token == ')' || *token == ']' || *token == '}') && !token[1];
}

bool is_sign(const char *token); // of comparison

bool is_option(const char *token); // of a shell's command
bool starts_a_name(const char *token);
bool is_quoted_string(const char *token);
bool is_string_prefix(const char *token); // the N of N'text'
bool is_frame(const char *piece);         // a kind of opening quote that only models have
bool is_opening_quote(const char *piece);
bool is_closing_quote(const char *piece);
bool is_punctuation(const char *piece); // any of the above but a string, or a separator or sign

char closing_bracket_for(char opening);

// Follows the quotes through a run of pieces.
static inline bool is_in_string_after(bool in_string, const char *piece) {
    return in_string ? !is_closing_quote(piece) : is_opening_quote(piece);
}
