#include "form/sql_tokens.h"

#include <string.h>

#include "base/options.h"
#include "form/sql_scope.h"
#include "text/form_tokens.h"

static size_t token_count(const Node *list) {
    size_t count = 0;
    for (const Node *node = list->first; node; node = node->next)
        count += node->is_list ? token_count(node) + 2 : 1;
    return count;
}

static const char *first_table(const Scope *scope) {
    while (scope && !scope->sources.count)
        scope = scope->outer;
    return scope ? scope->sources.items->table : "";
}

static SqlToken token_of(const Node *node, const Scope *scope) {
    const char *table = is_name(node) ? qualifying_table(scope, node->text) : nullptr;
    return table ? (SqlToken){node->text, strrchr(node->text, '.') + 1, table, 1}
                 : (SqlToken){node->text, node->text, first_table(scope), 1};
}

static void add_list(SqlTokens *tokens, const Node *list, const Scope *outer, Arena *arena) {
    Scope scope = scope_from(list->first, outer, false);
    for (const Node *node = list->first, *before = nullptr, *older = nullptr; node;
         older = before, before = node, node = node->next) {
        SqlToken *token = &tokens->items[tokens->count++];
        *token = token_of(node, &scope);
        if (node->is_list) {
            add_list(tokens, node, &scope, arena);
            const char *closing = arena_text(arena, &(char){closing_bracket_for(*node->text)}, 1);
            tokens->items[tokens->count++] = (SqlToken){closing, closing, "", 1};
            token->length = (size_t)(tokens->items + tokens->count - token);
        } else if (starts_another_query(node)) {
            free(scope.sources.items);
            scope = scope_from(node->next, outer, false);
        } else if (is_alias(older, before, node)) {
            token->name = "";
        }
    }
    free(scope.sources.items);
}

SqlTokens sql_tokens(const Tree *query) {
    SqlTokens tokens = {arena_allocate(query->arena, token_count(&query->root), sizeof(SqlToken)),
                        0};
    add_list(&tokens, &query->root, nullptr, query->arena);
    return tokens;
}

bool has_token_among(SqlTokens tokens, size_t at, const char *choices) {
    return at < tokens.count && is_one_of(choices, tokens.items[at].text);
}

size_t next_token_among(SqlTokens tokens, size_t at, const char *choices) {
    while (at < tokens.count && !has_token_among(tokens, at, choices))
        at += tokens.items[at].length;
    return at < tokens.count ? at : tokens.count;
}
