#include "parser/quoting.h"

#include <ctype.h>

#include "base/utf8.h"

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
    size_t times = 1 + (strstr(quote == '"' ? "\"“”„" : "'‘’‚‛", character) != nullptr);
    if (quote == '"' && strchr("$`", *character))
        buffer_add_char(copy, '`');
    while (times--)
        buffer_add_text(copy, character);
}

// MySQL takes it for an escape, so in doubt it is doubled before a quote.
static bool is_plain_backslash(Habits habits, Language language, const char *backslash) {
    if (language == FORMULA || (language == SQL && habits.ends_with_backslash))
        return true;
    bool may_hide_quote = strchr("'\"", backslash[strspn(backslash, "\\")]);
    if (language == LIKE_C || may_hide_quote || habits.has_doubled_backslash)
        return false;
    if (language == SQL && habits.is_mysql)
        return false;
    return habits.has_lone_backslash || (language == SQL && !habits.escapes[0]);
}

// In doubt a quote is doubled, which no language takes for the string's end.
const char *quoted_copy(Habits habits, const char *text, Texts before, Position at, Arena *arena) {
    if (is_ascii(text, strlen(text)) && !strpbrk(text, "'\"\\$`")) // no rule would change it
        return text;
    Language language = language_at(habits, before, at);
    Buffer copy = {};
    for (const char *start = text; next_character(&text); start = text) {
        const char *character = arena_text(arena, start, (size_t)(text - start));
        if (language == POWERSHELL)
            add_for_powershell(&copy, character, at.closer);
        else if (language == POSIX_SHELL && isascii(*start))
            add_for_shell(&copy, start, at.closer);
        else if (*start == at.closer ||
                 (*start == '\\' && !is_plain_backslash(habits, language, start)))
            buffer_format(&copy, "%c%c", language == LIKE_C ? '\\' : *start, *start);
        else
            buffer_add_text(&copy, character);
    }
    return buffer_finish(&copy, arena);
}
