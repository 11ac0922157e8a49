#include "form/sql_cuts.h"

#include <ctype.h>
#include <string.h>

#include "text/form_tokens.h"

// The most tokens that a cut adds to a query: WHERE x = value.
enum { CONDITION = 4 };

// Places among the tokens of a SELECT. All zero if it is anything else, or several.
typedef struct {
    size_t from, tables_end, end; // the end is before any semicolon
} Clauses;

static Clauses clauses_of(SqlTokens query) {
    size_t from = next_token_among(query, 0, "from"), end = next_token_among(query, from, ";");
    if (!has_token_among(query, 0, "select") || from + 1 >= end || end + 1 < query.count ||
        next_token_among(query, 0, SQL_SET_OPERATORS) < query.count)
        return (Clauses){};
    return (Clauses){from, next_token_among(query, from, "where|group|having|order|limit|;"), end};
}

static bool is_name_at(SqlTokens tokens, size_t at) {
    return at < tokens.count && starts_a_name(tokens.items[at].text);
}

static const SqlToken *selected_column(SqlTokens query, Clauses clauses) {
    size_t at = 1 + has_token_among(query, 1, "distinct");
    return at + 1 == clauses.from && is_name_at(query, at) ? &query.items[at] : nullptr;
}

static bool has_one_table(SqlTokens query, Clauses clauses) {
    return next_token_among(query, clauses.from, ",|join|(") >= clauses.tables_end;
}

static SqlTokens room_for(SqlTokens query, Arena *arena) {
    return (SqlTokens){arena_allocate(arena, query.count + CONDITION, sizeof(SqlToken)), 0};
}

static void append(SqlTokens *to, SqlTokens from, size_t start, size_t end) {
    memcpy(to->items + to->count, from.items + start, (end - start) * sizeof(SqlToken));
    to->count += end - start;
}

static void append_word(SqlTokens *to, const char *text) {
    to->items[to->count++] = (SqlToken){text, "", "", 1};
}

static void append_equals_value(SqlTokens *to) {
    append_word(to, "=");
    append_word(to, nullptr);
}

// Keeps what is selected and one table, and asks for a value of `column`.
static Cut cut_to_table(SqlTokens query, Clauses clauses, SqlTokens table, SqlToken column,
                        SqlToken twin, Arena *arena) {
    Cut cut = {room_for(query, arena), room_for(query, arena), true, {column, twin}};
    append(&cut.rest, query, 0, clauses.from + 1);
    append(&cut.rest, table, 0, table.count);
    append_word(&cut.rest, isupper((unsigned char)query.items->text[1]) ? "WHERE" : "where");
    cut.rest.items[cut.rest.count++] = column;
    append_equals_value(&cut.rest);
    append(&cut.rest, query, clauses.end, query.count);
    size_t start = (size_t)(table.items - query.items);
    append(&cut.gone, query, clauses.from + 1, start);
    append(&cut.gone, query, start + table.count, clauses.end);
    return cut;
}

static size_t qualifier_size(SqlToken token) {
    return *token.name ? (size_t)(token.name - token.text) : 0; // with its dot
}

static bool is_superlative(SqlTokens query, Clauses clauses) {
    size_t at = next_token_among(query, clauses.from, "group|limit");
    if (at < query.count)
        return has_token_among(query, at, "limit") && has_token_among(query, at + 1, "1") &&
               next_token_among(query, clauses.from, "order") < at;
    for (at = clauses.from; (at = next_token_among(query, at + 1, "=")) < query.count;)
        if (has_token_among(query, at + 2, "select") && has_token_among(query, at + 3, "max|min"))
            return true;
    return false;
}

const SqlToken *superlative_column(SqlTokens query) {
    Clauses clauses = clauses_of(query);
    const SqlToken *selected = selected_column(query, clauses);
    return selected && has_one_table(query, clauses) && is_superlative(query, clauses) ? selected
                                                                                       : nullptr;
}

static void cut_superlative(Cuts *cuts, SqlTokens query, const char *key, Arena *arena) {
    const SqlToken *selected = superlative_column(query);
    Clauses clauses = clauses_of(query);
    if (!key || !selected || strcasecmp(key, selected->name) == 0)
        return;
    size_t qualifier = qualifier_size(*selected);
    const char *text = arena_join(arena, arena_text(arena, selected->text, qualifier), key);
    SqlToken column = {text, text + qualifier, selected->table, 1};
    cuts->items[cuts->count++] =
        cut_to_table(query, clauses, tokens_between(query, clauses.from + 1, clauses.tables_end),
                     column, column, arena);
}

static bool share_qualifier(SqlToken a, SqlToken b) {
    return qualifier_size(a) == qualifier_size(b) &&
           strncasecmp(a.text, b.text, qualifier_size(a)) == 0;
}

// A column of the one table that everything selected comes from; otherwise null.
static const SqlToken *selected_from_one(SqlTokens query, Clauses clauses) {
    const SqlToken *found = nullptr;
    for (const SqlToken *token = query.items; token < query.items + clauses.from; token++) {
        if (!qualifier_size(*token))
            continue;
        if (found && !share_qualifier(*found, *token))
            return nullptr;
        found = token;
    }
    return found;
}

// The table that a column's qualifier stands for, with its alias. May be empty.
static SqlTokens declaration_of(SqlToken column, SqlTokens query, Clauses clauses) {
    size_t length = qualifier_size(column) - 1;
    for (size_t at = clauses.from + 1, start = at; at < clauses.tables_end; at++) {
        start = has_token_among(query, at - 1, ",|join") ? at : start;
        const char *text = query.items[at].text;
        if (has_token_among(query, at, "(|left|right|full"))
            break;
        if (strncasecmp(text, column.text, length) == 0 && !text[length])
            return tokens_between(query, start, at + 1);
    }
    return (SqlTokens){};
}

// Such a column may be of any table. Looks among the selected, and before comparisons.
static bool has_unqualified_column(SqlTokens query, Clauses clauses) {
    for (size_t at = 0; at < query.count; at++)
        if (is_name_at(query, at) && query.items[at].name == query.items[at].text &&
            !has_token_among(query, at, SQL_BOUNDARIES "|distinct|and|not") &&
            (at < clauses.from
                 ? !has_token_among(query, at + 1, "(")
                 : has_token_among(query, at + 1, "=|!=|<>|<|>|<=|>=|in|not|like|is|between") ||
                       has_token_among(query, at - 1, "by")))
            return true;
    return false;
}

static void cut_join(Cuts *cuts, SqlTokens query, Arena *arena) {
    Clauses clauses = clauses_of(query);
    const SqlToken *selected = selected_from_one(query, clauses);
    if (!selected || next_token_among(query, clauses.from, "or") < query.count ||
        has_unqualified_column(query, clauses))
        return;
    size_t own = 0, uses = 0;
    for (size_t at = clauses.from; at < query.count; at++)
        if (share_qualifier(query.items[at], *selected)) {
            own = at;
            uses++;
        }
    if (uses != 1)
        return;
    size_t other = has_token_among(query, own - 1, "=")   ? own - 2
                   : has_token_among(query, own + 1, "=") ? own + 2
                                                          : query.count;
    SqlTokens table = declaration_of(*selected, query, clauses);
    if (table.count && other < query.count && qualifier_size(query.items[other]))
        cuts->items[cuts->count++] =
            cut_to_table(query, clauses, table, query.items[own], query.items[other], arena);
}

// The subquery after `x =` or `x IN`, with the sign at `at`. May be empty.
static SqlTokens subquery_after(SqlTokens query, size_t at) {
    if (!has_token_among(query, at, "=|in") || !is_name_at(query, at - 1) ||
        has_token_among(query, at - 1, "not") || at + 1 == query.count ||
        query.items[at + 1].length == 1)
        return (SqlTokens){};
    return tokens_between(query, at + 2, at + query.items[at + 1].length);
}

static bool differ_only_in_aliases(SqlTokens a, SqlTokens b) {
    size_t same = 0;
    while (a.count == b.count && same < a.count &&
           strcasecmp(a.items[same].name, b.items[same].name) == 0)
        same++;
    return same == a.count && same == b.count;
}

// A subquery that comes several times goes everywhere, in the cut at its first place.
static void cut_subquery(Cuts *cuts, SqlTokens query, size_t sign, Arena *arena) {
    SqlTokens subquery = subquery_after(query, sign);
    const SqlToken *selected = selected_column(subquery, clauses_of(subquery));
    if (!selected)
        return;
    for (size_t at = 0; at < sign; at++)
        if (differ_only_in_aliases(subquery_after(query, at), subquery))
            return;
    Cut cut = {room_for(query, arena), subquery, true, {query.items[sign - 1], *selected}};
    for (size_t at = 0; at < query.count; at++) {
        if (differ_only_in_aliases(subquery_after(query, at), subquery)) {
            append_equals_value(&cut.rest);
            at += query.items[at + 1].length;
        } else {
            append(&cut.rest, query, at, at + 1);
        }
    }
    cuts->items[cuts->count++] = cut;
}

// Not the AND of BETWEEN, nor the WHERE of FILTER.
static bool starts_condition(SqlTokens query, size_t at) {
    if (has_token_among(query, at, "where"))
        return !has_token_among(query, at - 1, "(");
    if (!has_token_among(query, at, "and"))
        return false;
    while (at > 0 && !has_token_among(query, --at, "and|between"))
        continue;
    return !has_token_among(query, at, "between");
}

// The end of the condition after the WHERE or AND at `at`; otherwise 0.
static size_t condition_end(SqlTokens query, size_t at) {
    if (!starts_condition(query, at))
        return 0;
    size_t end = next_token_among(query, at + 1, "and|or|between|)|" SQL_BOUNDARIES);
    return has_token_among(query, end, "or|between|case|then") ? 0 : end;
}

static bool same_condition(SqlTokens query, size_t at, SqlTokens condition) {
    size_t end = condition_end(query, at);
    return end && differ_only_in_aliases(tokens_between(query, at + 1, end), condition);
}

static bool compares_with_string(SqlTokens condition) {
    for (size_t at = 0; at < condition.count && !has_token_among(condition, at, "select"); at++)
        if (is_quoted_string(condition.items[at].text))
            return true;
    return false;
}

// Like a subquery, it goes everywhere.
static void cut_condition(Cuts *cuts, SqlTokens query, size_t first, Arena *arena) {
    size_t end = condition_end(query, first);
    if (end <= first + 3)
        return;
    SqlTokens condition = tokens_between(query, first + 1, end);
    if ((condition.count == 3 && is_name_at(condition, 2)) || compares_with_string(condition))
        return;
    for (size_t at = 0; at < first; at++)
        if (same_condition(query, at, condition))
            return;
    Cut cut = {.rest = room_for(query, arena), .gone = condition};
    for (size_t at = 0; at < query.count; at++) {
        if (!same_condition(query, at, condition)) {
            append(&cut.rest, query, at, at + 1);
            continue;
        }
        size_t next = condition_end(query, at);
        if (has_token_among(query, at, "where") && has_token_among(query, next, "and")) {
            append(&cut.rest, query, at, at + 1);
            next++;
        }
        at = next - 1;
    }
    cuts->items[cuts->count++] = cut;
}

Cuts sql_cuts(SqlTokens query, const char *key, Arena *arena) {
    Cuts cuts = {};
    cut_superlative(&cuts, query, key, arena);
    cut_join(&cuts, query, arena);
    for (size_t at = 1; at < query.count && cuts.count < MOST_CUTS; at++)
        cut_subquery(&cuts, query, at, arena);
    for (size_t at = 1; at < query.count && cuts.count < MOST_CUTS; at++)
        cut_condition(&cuts, query, at, arena);
    return cuts;
}
