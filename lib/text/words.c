#include "text/words.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/utf8.h"

// Typographic and non-Latin punctuation, as the ASCII that trim_punctuation knows.
static utf8proc_int32_t plain_punctuation(utf8proc_int32_t point, void *) {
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

static utf8proc_int32_t plain_space(utf8proc_int32_t point, void *) {
    utf8proc_category_t category = utf8proc_category(point);
    bool is_zero_width_space = point == 0x200b || point == 0xfeff;
    return is_zero_width_space || category == UTF8PROC_CATEGORY_ZS ||
                   category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP
               ? ' '
               : point;
}

static char *mapped(Arena *arena, const char *text, size_t length, utf8proc_option_t options,
                    utf8proc_custom_func change) {
    if (is_ascii(text, length))
        return arena_text(arena, text, length);
    utf8proc_uint8_t *result;
    utf8proc_ssize_t result_length =
        utf8proc_map_custom((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &result,
                            UTF8PROC_STABLE | UTF8PROC_COMPOSE | options, change, nullptr);
    if (result_length < 0)
        fail("cannot read '%s': %s", text, utf8proc_errmsg(result_length));
    char *copy = arena_text(arena, (const char *)result, (size_t)result_length);
    free(result);
    return copy;
}

char *composed_text(Arena *arena, const char *text) {
    return mapped(arena, text, strlen(text), 0, plain_space);
}

char *normal_text(Arena *arena, const char *text) {
    char *normal = composed_text(arena, text);
    while (is_space(*normal))
        normal++;
    for (size_t length = strlen(normal); length && is_space(normal[length - 1]);)
        normal[--length] = '\0';
    return normal;
}

char *tidy_text(Arena *arena, const char *text) {
    char *tidy = normal_text(arena, text), *to = tidy;
    for (const char *from = tidy; *from; from++)
        if (!is_space(*from))
            *to++ = *from;
        else if (!is_space(from[1]))
            *to++ = ' ';
    *to = '\0';
    return tidy;
}

static bool is_leading_mark(const char *at) {
    return *at == '"' || *at == '(' || *at == '?' || (*at == '!' && at[1] != '=');
}

static bool is_trailing_mark(char byte) {
    return ispunct((unsigned char)byte) && strchr("\")?!.,;:", byte);
}

// The next run without spaces, less its punctuation, after `span`. False if there is none.
static bool next_word(const char *text, Span *span) {
    for (size_t at = span->end; text[at];) {
        while (is_space(text[at]))
            at++;
        *span = (Span){at, at};
        while (text[at] && !is_space(text[at]))
            span->end = ++at;
        while (span->start < span->end && is_leading_mark(text + span->start))
            span->start++;
        while (span->start < span->end && is_trailing_mark(text[span->end - 1]))
            span->end--;
        if (span->start < span->end)
            return true;
    }
    return false;
}

static size_t quote_length(const char *text, const char *curly) {
    return *text == '\'' ? 1 : strncmp(text, curly, strlen(curly)) == 0 ? strlen(curly) : 0;
}

// With single quotes round a phrase as double ones, of the same length. Others are apostrophes.
static const char *double_quoted(Arena *arena, const char *question) {
    if (!strpbrk(question, "'‘"))
        return question;
    char *text = arena_copy(arena, question), *opening = nullptr;
    for (char *at = text; *at; at++) {
        const char *start = at - (at > text && at[-1] == '(');
        bool starts_word = start == text || is_space(start[-1]);
        size_t length = quote_length(at, starts_word ? "‘" : "’");
        unsigned char next = (unsigned char)at[length];
        if (length && starts_word && !is_space((char)next)) {
            opening =
                next == 'n' && quote_length(at + length + 1, "’") ? opening : at; // rock 'n' roll
        } else if (length && opening && !starts_word && !isalnum(next) && isascii(next)) {
            memset(opening, '"', quote_length(opening, "‘"));
            memset(at, '"', length);
            opening = nullptr;
        }
    }
    return text;
}

// Folding can bring out more spaces and punctuation, so the result is cut again.
static void add_folded(Arena *arena, const char *text, size_t length, TextList *words) {
    char *folded = mapped(arena, text, length,
                          UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, plain_punctuation);
    for (char *byte = folded; *byte; byte++)
        *byte = (char)tolower((unsigned char)*byte);
    for (Span word = {}; next_word(folded, &word);) {
        PUSH(words, folded + word.start);
        if (folded[word.end])
            folded[word.end++] = '\0';
    }
}

void split_words(Arena *arena, const char *question, TextList *words) {
    words->count = 0;
    add_folded(arena, double_quoted(arena, question), strlen(question), words);
}

const char *folded_text(Arena *arena, const char *question) {
    TextList words = {};
    Buffer text = {};
    split_words(arena, question, &words);
    for (size_t i = 0; i < words.count; i++)
        buffer_add_token(&text, words.items[i]);
    free(words.items);
    return buffer_finish(&text, arena);
}

void locate_words(Arena *arena, const char *question, TextList *words, SpanList *spans) {
    words->count = spans->count = 0;
    question = double_quoted(arena, question);
    for (Span word = {}; next_word(question, &word);) {
        add_folded(arena, question + word.start, word.end - word.start, words);
        while (spans->count < words->count)
            PUSH(spans, word);
    }
}

const char *without_possessive(Arena *arena, const char *word) {
    static const char *const endings[] = {"'s", "’s"};
    for (size_t i = 0, length = strlen(word); i < LENGTH(endings); i++)
        if (length > strlen(endings[i]) &&
            strcasecmp(word + length - strlen(endings[i]), endings[i]) == 0)
            return arena_text(arena, word, length - strlen(endings[i]));
    return word;
}

void check_question_length(size_t words, Place place) {
    if (words > MAX_QUESTION_TOKENS)
        fail_at(place, "the question has %zu words, and the limit is %d", words,
                MAX_QUESTION_TOKENS);
}

void locate_question_words(Arena *arena, const char *question, Place place, TextList *words,
                           SpanList *spans) {
    locate_words(arena, question, words, spans);
    if (words->count > MAX_QUESTION_TOKENS) {
        free(words->items);
        free(spans->items);
    }
    check_question_length(words->count, place);
}
