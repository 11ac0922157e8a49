// Cutting questions into words. Each call replaces the list, and its strings live in the arena.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"

static inline bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

// Bytes text[start] to text[end].
typedef struct {
    size_t start, end;
} Span;

typedef LIST(Span) SpanList;

static inline char *span_text(Arena *arena, const char *text, Span span) {
    return arena_text(arena, text + span.start, span.end - span.start);
}

// Composed (NFC), with every Unicode space as a plain one.
[[gnu::returns_nonnull]] char *composed_text(Arena *arena, const char *text);

// The same, with no space at the ends.
[[gnu::returns_nonnull]] char *normal_text(Arena *arena, const char *text);

// The same, with one space between words.
[[gnu::returns_nonnull]] char *tidy_text(Arena *arena, const char *text);

// A question as the parser sees it: composed, in lower case, cut at any Unicode space, and without
// sentence punctuation at the edges of words. "What's  Texas?" gives "what's" and "texas".
void split_words(Arena *arena, const char *question, TextList *words);

// Those words, with a space between them.
[[gnu::returns_nonnull]] const char *folded_text(Arena *arena, const char *question);

// The words, with each one's place in the question.
void locate_words(Arena *arena, const char *question, TextList *words, SpanList *spans);

// "Ohio's" gives "Ohio".
const char *without_possessive(Arena *arena, const char *word);

// Fails past the limit.
void check_question_length(size_t words, Place place);

// locate_words with that check, which frees the lists before it fails.
void locate_question_words(Arena *arena, const char *question, Place place, TextList *words,
                           SpanList *spans);
