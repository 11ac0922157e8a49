// An SQL query as a row of tokens that know their tables.
#pragma once

#include "form/tree.h"

typedef struct {
    const char *text;
    const char *name;  // without a qualifier; empty where an alias is declared
    const char *table; // the qualifier's, or else the first that the token's SELECT reads
    size_t length;     // in tokens: 1, or for an opening bracket the whole list's
} SqlToken;

typedef struct {
    SqlToken *items;
    size_t count;
} SqlTokens;

// In the tree's arena.
SqlTokens sql_tokens(const Tree *query);

// True if there is such a token, and it is one of "a|b|c" in any letter case.
bool has_token_among(SqlTokens tokens, size_t at, const char *choices);

// The first of them from `at` on, outside brackets. With none, the count.
size_t next_token_among(SqlTokens tokens, size_t at, const char *choices);

static inline SqlTokens tokens_between(SqlTokens tokens, size_t start, size_t end) {
    return (SqlTokens){tokens.items + start, end - start};
}
