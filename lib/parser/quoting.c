#include "parser/quoting.h"

#include <ctype.h>

#include "text/form_tokens.h"

// Such as PowerShell's Get-Item.
static bool is_cmdlet(const char *symbol) {
    const char *hyphen = strchr(symbol, '-');
    return isupper((unsigned char)*symbol) && hyphen && isupper((unsigned char)hyphen[1]) &&
           islower((unsigned char)hyphen[-1]);
}

Quoting quoting_of(const Model *model) {
    Quoting quoting = {.is_sql = schema_applies(&model->schema)};
    for (size_t i = 0; i < model->quoted.list.count; i++) {
        const char *word = model->quoted.list.items[i];
        for (size_t kind = 0; kind < 2; kind++) {
            quoting.doubles[kind] |= strstr(word, kind ? "\"\"" : "''") != NULL;
            quoting.escapes[kind] |= strstr(word, kind ? "\\\"" : "\\'") != NULL;
        }
    }
    bool has_cmdlets = false;
    const TextList *symbols = &model->vocabulary.sides[SYMBOLS].list;
    for (size_t i = 0; !quoting.is_sql && i < symbols->count; i++) {
        const char *symbol = symbols->items[i];
        if ((is_option(symbol) || is_cmdlet(symbol)) &&
            names_find(&model->quoted, symbol) == NO_NAME)
            *(is_option(symbol) ? &quoting.is_shell : &has_cmdlets) = true;
    }
    for (size_t kind = 0; quoting.is_shell && kind < 2; kind++)
        quoting.doubles[kind] = has_cmdlets;
    return quoting;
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
    if (in_braces)
        return at.closer == '\'' || !isupper((unsigned char)*first);
    return in_first_list && islower((unsigned char)*first) && strncmp(first, "not\t", 4) != 0 &&
           text_list_has(&(TextList){before.items, before.count, 0}, "=");
}

// The other kind of quote holds such a byte safely in every shell. A last backslash would hide the
// string's end from some.
static void add_for_shell(Buffer *copy, const char *byte, char quote, bool doubles) {
    if (*byte == quote && doubles)
        buffer_format(copy, "%c%c", quote, quote);
    else if (quote == '"' && strchr("\"\\$`", *byte))
        buffer_format(copy, "\"'%c'\"", *byte);
    else if (*byte == quote || (*byte == '\\' && !byte[1] && !doubles))
        buffer_format(copy, "'\"%s\"'", *byte == quote ? "'" : "\\\\");
    else
        buffer_add_char(copy, *byte);
}

// In doubt a quote is doubled, which no language takes for the string's end.
const char *quoted_copy(Quoting quoting, const char *text, Texts before, Position at,
                        Arena *arena) {
    size_t kind = at.closer == '"';
    bool uses_backslash = !quoting.is_sql && !quoting.doubles[kind] &&
                          (quoting.escapes[kind] || is_like_c(before, at));
    Buffer copy = {0};
    for (; *text; text++) {
        if (quoting.is_shell)
            add_for_shell(&copy, text, at.closer, quoting.doubles[kind]);
        else if (*text == at.closer || *text == '\\')
            buffer_format(&copy, "%c%c", uses_backslash ? '\\' : *text, *text);
        else
            buffer_add_char(&copy, *text);
    }
    return buffer_finish(&copy, arena);
}
