#include "link/endings.h"

#include <ctype.h>

#include "text/form_tokens.h"

#define MARKS ".,;:!?"

static const char *const field_names[VALUE_PLACES] = {"keeps_inner_endings", "keeps_last_endings"};

// Unlike a sentence's: "D.C." or "Inc.?".
static bool has_own_dot(const char *word, const char *marks) {
    size_t length = strlen(word);
    return *marks == '.' &&
           ((marks[1] && marks[1] != '.') ||
            (length > 2 && word[length - 2] == '.' && isalpha((unsigned char)word[length - 1])));
}

// A possessive that ends the question owns nothing, so it is part of a name.
Endings endings_of(const char *question, Arena *arena) {
    TextList words = {0};
    SpanList spans = {0};
    locate_words(arena, question, &words, &spans);
    Endings endings = {arena_allocate(arena, spans.count, sizeof(Ending)), 0};
    for (size_t i = 0; i < spans.count; i++) {
        const char *word = span_text(arena, question, spans.items[i]),
                   *stem = without_possessive(arena, word), *after = question + spans.items[i].end,
                   *marks = arena_text(arena, after, strspn(after, MARKS)),
                   *possessive = stem == word ? "" : "'s";
        bool is_last = i + 1 == spans.count;
        const char *inside = is_last ? "" : arena_join(arena, possessive, marks),
                   *ending = has_own_dot(word, marks) ? "."
                             : is_last                ? possessive
                                                      : "";
        endings.items[i] = (Ending){stem, {inside, ending}};
        endings.count = *inside || *ending ? spans.count : endings.count;
    }
    free(words.items);
    free(spans.items);
    return endings;
}

// In a string, the apostrophe may be escaped.
static const char *stem_of(const char *word, Arena *arena) {
    size_t length = strlen(word);
    while (length && strchr(MARKS, word[length - 1]))
        length--;
    if (length > 2 && strncasecmp(word + length - 2, "'s", 2) == 0)
        for (length--; length && strchr("'\\", word[length - 1]);)
            length--;
    return arena_text(arena, word, length);
}

static const char *typed_ending(Endings endings, const char *word, const char *next, Arena *arena) {
    const char *stem = stem_of(word, arena), *next_stem = next ? stem_of(next, arena) : NULL;
    for (size_t i = 0; i < endings.count; i++) {
        const char *ending = endings.items[i].at[next ? INSIDE_VALUE : ENDING_VALUE];
        if (*ending && strcasecmp(endings.items[i].stem, stem) == 0 &&
            (!next || strcasecmp(endings.items[i + 1].stem, next_stem) == 0))
            return ending;
    }
    return "";
}

const char *missing_ending(Endings endings, const char *word, const char *next, Arena *arena) {
    return endings.count && strcmp(stem_of(word, arena), word) == 0
               ? typed_ending(endings, word, next, arena)
               : "";
}

void endings_learn(EndingVotes *votes, const char *question, Texts pieces, Arena *scratch) {
    Endings endings = strpbrk(question, MARKS "'’") ? endings_of(question, scratch) : (Endings){0};
    bool in_string = false;
    for (size_t i = 0; endings.count && i + 1 < pieces.count; i++) {
        const char *piece = pieces.items[i],
                   *next = is_closing_quote(pieces.items[i + 1]) ? NULL : pieces.items[i + 1];
        if (in_string && *typed_ending(endings, piece, next, scratch))
            votes->at[next ? INSIDE_VALUE : ENDING_VALUE] +=
                *missing_ending(endings, piece, next, scratch) ? -1 : 1;
        in_string = is_in_string_after(in_string, piece);
    }
}

void endings_describe(Record *record, EndingVotes votes) {
    for (ValuePlace place = 0; place < VALUE_PLACES; place++)
        if (votes.at[place])
            record_set(record, field_names[place], value_bool(votes.at[place] > 0));
}

void endings_read(EndingVotes *votes, const Record *record) {
    for (ValuePlace place = 0; place < VALUE_PLACES; place++)
        if (record_get(record, field_names[place]))
            votes->at[place] += record_has(record, field_names[place]) ? 1 : -1;
}
