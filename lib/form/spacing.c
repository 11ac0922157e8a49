#include "form/spacing.h"

#include <ctype.h>

#include "text/form_tokens.h"
#include "text/sql_names.h"

// How much of a pair's pieces a rule goes by. A word's outline ends at its first mark, as `http:`
// does.
typedef enum { WHOLE_PIECES, OUTLINES, PUNCTUATION, NO_PIECES } Detail;

static size_t shown_length(const char *piece, Detail detail) {
    if (detail == WHOLE_PIECES || (detail != NO_PIECES && is_punctuation(piece)))
        return strlen(piece);
    size_t length = strcspn(piece, ":/+");
    return detail == OUTLINES && piece[length] ? length + 1 : 0;
}

static bool has_outline(const char *piece) {
    return shown_length(piece, OUTLINES) > shown_length(piece, PUNCTUATION);
}

static const char *pair_name(Buffer *name, const char *left, const char *right, Detail detail) {
    buffer_clear(name);
    buffer_add(name, left, shown_length(left, detail));
    buffer_add_char(name, '\t');
    buffer_add(name, right, shown_length(right, detail));
    return name->text;
}

static void vote(Spacing *spacing, const char *pair, double weight) {
    size_t number = names_add(&spacing->pairs, pair);
    if (number == spacing->votes.count)
        PUSH(&spacing->votes, 0);
    spacing->votes.items[number] += weight;
}

// Words always have a space between them, and after a string, and so does everything inside one.
static bool is_open_to_choice(const char *left, const char *right, bool *in_string) {
    bool opens = !*in_string && is_opening_quote(left);
    *in_string = opens || (*in_string && !is_closing_quote(left));
    if (*in_string)
        return opens || is_closing_quote(right);
    return is_closing_quote(left) ? !isalnum((unsigned char)*right)
                                  : is_punctuation(left) || is_punctuation(right);
}

void spacing_learn(Spacing *spacing, const char *form, Arena *scratch) {
    TextList pieces = {};
    SpanList spans = {};
    Buffer name = {};
    locate_pieces(scratch, form, &pieces, &spans);
    bool in_string = false;
    for (size_t i = 1; i < pieces.count; i++) {
        const char *left = pieces.items[i - 1], *right = pieces.items[i];
        if (!is_open_to_choice(left, right, &in_string))
            continue;
        double weight = spans.items[i - 1].end == spans.items[i].start ? 1 : -1;
        for (Detail detail = WHOLE_PIECES; detail <= NO_PIECES; detail++)
            if (detail != OUTLINES || has_outline(left) || has_outline(right))
                vote(spacing, pair_name(&name, left, right, detail), weight);
    }
    free(pieces.items);
    free(spans.items);
    buffer_free(&name);
}

void spacing_extend(Spacing *spacing, const Spacing *from) {
    for (size_t i = 0; i < from->votes.count; i++)
        vote(spacing, from->pairs.list.items[i], from->votes.items[i]);
}

// The most detailed rule for a pair, other than `skipped`; or NO_NAME.
static size_t rule_for(const Spacing *spacing, const char *left, const char *right, size_t skipped,
                       Buffer *name) {
    for (Detail detail = WHOLE_PIECES; detail <= NO_PIECES; detail++) {
        size_t rule = names_find(&spacing->pairs, pair_name(name, left, right, detail));
        if (rule != NO_NAME && rule != skipped)
            return rule;
    }
    return NO_NAME;
}

static bool has_no_space(const Spacing *spacing, const char *left, const char *right,
                         Buffer *name) {
    size_t rule = rule_for(spacing, left, right, NO_NAME, name);
    return rule != NO_NAME && spacing->votes.items[rule] > 0;
}

void spacing_join(const Spacing *spacing, const TextList *pieces, Buffer *form) {
    Buffer name = {};
    bool in_string = false;
    buffer_clear(form);
    for (size_t i = 0; i < pieces->count; i++) {
        const char *piece = pieces->items[i];
        if (i && !(is_open_to_choice(pieces->items[i - 1], piece, &in_string) &&
                   has_no_space(spacing, pieces->items[i - 1], piece, &name)))
            buffer_add_char(form, ' ');
        piece += is_closing_quote(piece);
        size_t start = form->length;
        buffer_add(form, piece, strcspn(piece, " "));
        if (!in_string)
            unmask_names(form->text + start);
    }
    buffer_free(&name);
}

// A pair of one word and one mark says nothing new if a wider rule gives the same spacing.
static bool is_implied(const Spacing *spacing, size_t number, Arena *scratch) {
    const char *pair = spacing->pairs.list.items[number];
    char *right = arena_copy(scratch, pair);
    const char *left = strsep(&right, "\t");
    if (!right)
        return true;
    Buffer name = {};
    bool has_word = strcmp(pair_name(&name, left, right, PUNCTUATION), pair) != 0;
    size_t rule = has_word ? rule_for(spacing, left, right, number, &name) : NO_NAME;
    buffer_free(&name);
    return rule != NO_NAME &&
           (spacing->votes.items[rule] > 0) == (spacing->votes.items[number] > 0);
}

Value spacing_value(Record *owner, const Spacing *spacing) {
    Value map = value_map(owner, spacing->votes.count);
    for (size_t i = 0; i < spacing->votes.count; i++)
        if (!is_implied(spacing, i, &owner->arena))
            value_map_add(&map, spacing->pairs.list.items[i],
                          value_bool(spacing->votes.items[i] > 0));
    return map;
}

void spacing_read(Spacing *spacing, Record *owner, const Value *map) {
    for (size_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        bool no_space = pair->val.type == MSGPACK_OBJECT_BOOLEAN && pair->val.via.boolean;
        vote(spacing, value_as_text(owner, &pair->key, "spacing"), no_space ? 1 : -1);
    }
}

void spacing_free(Spacing *spacing) {
    names_free(&spacing->pairs);
    free(spacing->votes.items);
}
