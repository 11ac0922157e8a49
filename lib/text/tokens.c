#include "text/tokens.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "base/error.h"
#include "base/utf8.h"

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void split_in_place(char *text, TextList *tokens) {
    tokens->count = 0;
    while (*text) {
        if (is_space(*text)) {
            *text++ = '\0';
            continue;
        }
        PUSH(tokens, text);
        while (*text && !is_space(*text))
            text++;
    }
}

void split_tokens(Arena *arena, const char *text, TextList *tokens) {
    split_in_place(arena_text(arena, text, strlen(text)), tokens);
}

// Typographic and non-Latin punctuation, as the ASCII that trim_punctuation knows.
static utf8proc_int32_t plain_punctuation(utf8proc_int32_t point, void *unused) {
    (void)unused;
    switch (point) {
    case 0x2018: // single quotes
    case 0x2019:
        return '\'';
    case 0x00ab: // guillemets and double quotes
    case 0x00bb:
    case 0x201c:
    case 0x201d:
    case 0x201e:
        return '"';
    case 0x00a1: // inverted marks, Arabic question mark, ideographic full stop
    case 0x00bf:
    case 0x061f:
    case 0x3002:
        return '?';
    default:
        return point;
    }
}

static char *fold(Arena *arena, const char *text) {
    size_t length = strlen(text);
    if (is_ascii(text, length)) {
        char *copy = arena_text(arena, text, length);
        for (size_t i = 0; i < length; i++)
            copy[i] = (char)tolower(copy[i]);
        return copy;
    }
    utf8proc_uint8_t *folded;
    utf8proc_ssize_t folded_length = utf8proc_map_custom(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &folded,
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE,
        plain_punctuation, NULL);
    if (folded_length < 0)
        fail("cannot read '%s': %s", text, utf8proc_errmsg(folded_length));
    char *copy = arena_text(arena, (const char *)folded, (size_t)folded_length);
    free(folded);
    return copy;
}

static char *trim_punctuation(char *word) {
    word += strspn(word, "\"(?!");
    size_t length = strlen(word);
    while (length && strchr("\")?!.,;:", word[length - 1]))
        length--;
    word[length] = '\0';
    return word;
}

void split_words(Arena *arena, const char *question, TextList *words) {
    split_in_place(fold(arena, question), words);
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = trim_punctuation((char *)words->items[i]);
        if (*word)
            words->items[kept++] = word;
    }
    words->count = kept;
}
