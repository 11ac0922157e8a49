// Cutting questions into words. Each call replaces the list, and its strings live in the arena.
#pragma once

#include <stdbool.h>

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
char *composed_text(Arena *arena, const char *text) __attribute__((returns_nonnull));

// The same, with no space at the ends.
char *normal_text(Arena *arena, const char *text) __attribute__((returns_nonnull));

// The same, with one space between words.
char *tidy_text(Arena *arena, const char *text) __attribute__((returns_nonnull));

// A question as the parser sees it: composed, in lower case, cut at any Unicode space, and without
// sentence punctuation at the edges of words. "What's  Texas?" gives "what's" and "texas".
void split_words(Arena *arena, const char *question, TextList *words);

// Those words, with a space between them.
const char *folded_text(Arena *arena, const char *question) __attribute__((returns_nonnull));

// The words, with each one's place in the question.
void locate_words(Arena *arena, const char *question, TextList *words, SpanList *spans);

// "Ohio's" gives "Ohio".
const char *without_possessive(Arena *arena, const char *word);

// Fails past the limit.
void check_question_length(size_t words, Place place);

// locate_words with that check, which frees the lists before it fails.
void locate_question_words(Arena *arena, const char *question, Place place, TextList *words,
                           SpanList *spans);
