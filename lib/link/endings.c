#include "link/endings.h"

#include <ctype.h>

#include "text/form_tokens.h"

#define MARKS ".,;:!?"

static const char *const kind_names[ENDING_KINDS] = {"inner", "dot", "possessive"};

static bool is_initials(const char *word) {
    size_t parts = 0;
    for (size_t length; (length = strcspn(word, "."));
         word += length + (word[length] == '.'), parts++)
        if (length > 2 || !isalpha((unsigned char)*word))
            return false;
    return parts > 1;
}

// Unlike a sentence's: "D.C." or "Inc.?".
static bool has_own_dot(const char *word, const char *marks) {
    return *marks == '.' && ((marks[1] && marks[1] != '.') || is_initials(word));
}

Endings endings_of(const char *question, Arena *arena) {
    TextList words = {};
    SpanList spans = {};
    locate_words(arena, question, &words, &spans);
    Endings endings = {arena_allocate(arena, spans.count, sizeof(Ending)), 0};
    for (size_t i = 0; i < spans.count; i++) {
        const char *word = span_text(arena, question, spans.items[i]),
                   *stem = without_possessive(arena, word), *after = question + spans.items[i].end,
                   *marks = arena_text(arena, after, strspn(after, MARKS)),
                   *possessive = stem == word ? "" : "'s";
        const char *inner = i + 1 == spans.count ? "" : arena_join(arena, possessive, marks),
                   *dot = has_own_dot(word, marks) ? "." : "";
        endings.items[i] = (Ending){stem, {inner, dot, possessive}};
        endings.count = *inner || *dot || *possessive ? spans.count : endings.count;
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

// Among the question's words from `first` on.
static const char *typed_ending(Endings endings, size_t first, EndingKind kind, const char *word,
                                const char *next, Arena *arena) {
    if ((kind == INNER_ENDING) != (next != nullptr))
        return "";
    const char *stem = stem_of(word, arena), *next_stem = next ? stem_of(next, arena) : nullptr;
    for (const Ending *at = endings.items + first; at < endings.items + endings.count; at++)
        if (*at->texts[kind] && strcasecmp(at->stem, stem) == 0 &&
            (!next || strcasecmp(at[1].stem, next_stem) == 0))
            return at->texts[kind];
    return "";
}

static bool has_ending(const char *word, Arena *arena) {
    return strcmp(stem_of(word, arena), word) != 0;
}

static bool has_string(Texts pieces) {
    for (size_t i = 0; i < pieces.count; i++)
        if (is_opening_quote(pieces.items[i]))
            return true;
    return false;
}

void endings_learn(EndingVotes *votes, const char *question, Texts pieces, Arena *scratch) {
    if (!strpbrk(question, MARKS "'’") || !has_string(pieces))
        return;
    Endings endings = endings_of(question, scratch);
    bool in_string = false;
    for (size_t i = 0; endings.count && i + 1 < pieces.count; i++) {
        const char *piece = pieces.items[i],
                   *next = is_closing_quote(pieces.items[i + 1]) ? nullptr : pieces.items[i + 1];
        for (EndingKind kind = 0; in_string && kind < ENDING_KINDS; kind++)
            if (*typed_ending(endings, 0, kind, piece, next, scratch))
                votes->of[kind] += has_ending(piece, scratch) ? 1 : -1;
        in_string = is_in_string_after(in_string, piece);
    }
}

// A possessive that ends the question owns nothing, so it is likely part of a name.
const char *ending_for(EndingVotes votes, Endings endings, const char *word, const char *next,
                       bool is_new, Arena *arena) {
    const char *ending = "";
    if (!endings.count || has_ending(word, arena))
        return ending;
    for (EndingKind kind = 0; !*ending && kind < ENDING_KINDS; kind++)
        if (votes.of[kind] > 0 || (!votes.of[kind] && is_new))
            ending = typed_ending(endings, kind == LAST_POSSESSIVE ? endings.count - 1 : 0, kind,
                                  word, next, arena);
    return ending;
}

void endings_describe(Record *record, EndingVotes votes) {
    Value map = value_map(record, ENDING_KINDS);
    for (EndingKind kind = 0; kind < ENDING_KINDS; kind++)
        if (votes.of[kind])
            value_map_add(&map, kind_names[kind], value_bool(votes.of[kind] > 0));
    record_set(record, "endings", map);
}

// A model without the field drops them all.
EndingVotes endings_read(Record *record) {
    if (!record_get(record, "endings"))
        return (EndingVotes){{-1, -1, -1}};
    const Value *map = record_need(record, "endings", MSGPACK_OBJECT_MAP);
    EndingVotes votes = {};
    for (EndingKind kind = 0; kind < ENDING_KINDS; kind++) {
        const Value *keeps = value_get(map, kind_names[kind]);
        if (keeps)
            votes.of[kind] = keeps->type == MSGPACK_OBJECT_BOOLEAN && keeps->via.boolean ? 1 : -1;
    }
    return votes;
}
