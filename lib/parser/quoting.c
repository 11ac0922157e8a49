#include "parser/quoting.h"

#include <ctype.h>

#include "base/options.h"
#include "base/utf8.h"
#include "text/form_tokens.h"

typedef enum { DOUBLING, BACKSLASHES, POSIX_SHELL, POWERSHELL } Rules;

Quoting quoting_of(const Model *model) {
    Quoting quoting = {.is_mostly_sql = schema_applies(&model->schema),
                       .has_commands = names_find(&model->bare_marks, "/") != NO_NAME};
    for (size_t i = 0; i < model->quoted.list.count; i++) {
        const char *word = model->quoted.list.items[i];
        for (size_t kind = 0; kind < 2; kind++) {
            quoting.doubles[kind] |= strstr(word, kind ? "\"\"" : "''") != NULL;
            quoting.escapes[kind] |= strstr(word, kind ? "\\\"" : "\\'") != NULL;
        }
    }
    const TextList *symbols = &model->vocabulary.sides[SYMBOLS].list;
    for (size_t i = 0; i < symbols->count; i++)
        quoting.has_commands |=
            (is_option(symbols->items[i]) || strcmp(symbols->items[i], "|") == 0) &&
            names_find(&model->quoted, symbols->items[i]) == NO_NAME;
    return quoting;
}

// Such as Get-Item.
static bool is_cmdlet(const char *symbol) {
    const char *hyphen = strchr(symbol, '-');
    return isupper((unsigned char)*symbol) && hyphen && isupper((unsigned char)hyphen[1]) &&
           islower((unsigned char)hyphen[-1]);
}

// Unlike a command's argument, which follows a word.
static bool follows_a_mark(Texts before, Position at) {
    size_t opening = before.count - at.argument - 1;
    const char *last = opening ? before.items[opening - 1] : "";
    return *last && strchr(":,=[{(", last[strlen(last) - 1]);
}

// As in JSON, Python and Cypher. Spreadsheets' formulas have braces and calls too, but with
// capitals and double quotes.
static bool is_like_c(Texts before, Position at) {
    const char *first = before.items[0];
    bool in_braces = false, in_first_list = false;
    for (const Position *list = at.outer; list; list = list->outer) {
        in_braces |= list->closer == '}';
        in_first_list = list != at.outer && list->argument == 1;
    }
    if (!follows_a_mark(before, at))
        return false;
    if (in_braces)
        return at.closer == '\'' || !isupper((unsigned char)*first);
    return in_first_list && (islower((unsigned char)*first) || *first == '[') &&
           strncmp(first, "not\t", 4) != 0 &&
           text_list_has(&(TextList){before.items, before.count, 0}, "=");
}

static bool has_option(Texts units) {
    for (size_t i = 0; i < units.count; i++)
        if (is_option(units.items[i]))
            return true;
    return false;
}

// Not a call, data in brackets, or Cypher.
static bool may_be_command(Texts before, Position at) {
    const char *first = before.items[0];
    if (*first == '{' || *first == '[')
        return !follows_a_mark(before, at) || has_option(before);
    return !strstr(first, "\t(") && !is_one_of("MATCH|CREATE|MERGE", first);
}

static Rules rules_at(Quoting quoting, Texts before, Position at) {
    size_t kind = at.closer == '"';
    if (is_sql_query(before))
        return DOUBLING;
    if (is_cmdlet(before.items[0]))
        return POWERSHELL;
    if (quoting.has_commands && may_be_command(before, at))
        return POSIX_SHELL;
    return !quoting.is_mostly_sql && !quoting.doubles[kind] &&
                   (quoting.escapes[kind] || is_like_c(before, at))
               ? BACKSLASHES
               : DOUBLING;
}

// The other kind of quote holds a sign safely in any shell. A backslash is left as Windows needs
// it, unless it would hide a quote.
static void add_for_shell(Buffer *copy, const char *byte, char quote) {
    const char *signs = quote == '"' ? "\"$`" : "'";
    char other = quote == '"' ? '\'' : '"';
    if (strchr(signs, *byte))
        buffer_format(copy, "%c%c%c%c%c", quote, other, *byte, other, quote);
    else if (*byte == '\\' && (strchr(signs, byte[1]) || (quote == '"' && byte[1] == '\\')))
        buffer_add_text(copy, quote == '"' ? "\\\\" : "'\"\\\\\"'");
    else
        buffer_add_char(copy, *byte);
}

// It takes typographic quotes for quotes too.
static void add_for_powershell(Buffer *copy, const char *character, char quote) {
    size_t times = 1 + (strstr(quote == '"' ? "\"“”„" : "'‘’‚‛", character) != NULL);
    if (quote == '"' && strchr("$`", *character))
        buffer_add_char(copy, '`');
    while (times--)
        buffer_add_text(copy, character);
}

// In doubt a quote is doubled, which no language takes for the string's end.
const char *quoted_copy(Quoting quoting, const char *text, Texts before, Position at,
                        Arena *arena) {
    if (is_ascii(text, strlen(text)) && !strpbrk(text, "'\"\\$`")) // no rule would change it
        return text;
    Rules rules = rules_at(quoting, before, at);
    Buffer copy = {0};
    for (const char *start = text; next_character(&text); start = text) {
        const char *character = arena_text(arena, start, (size_t)(text - start));
        if (rules == POWERSHELL)
            add_for_powershell(&copy, character, at.closer);
        else if (rules == POSIX_SHELL && isascii(*start))
            add_for_shell(&copy, start, at.closer);
        else if (*start == at.closer || *start == '\\')
            buffer_format(&copy, "%c%c", rules == BACKSLASHES ? '\\' : *start, *start);
        else
            buffer_add_text(&copy, character);
    }
    return buffer_finish(&copy, arena);
}
