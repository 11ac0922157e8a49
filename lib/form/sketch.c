#include "form/sketch.h"

#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "text/form_tokens.h"

bool may_be_general(const char *piece) {
    return !strpbrk(piece, "@'\"");
}

static bool is_bracket(const char *piece) {
    return is_opening_bracket(piece) || is_closing_bracket(piece);
}

// NO_NAME if the piece is not general.
static size_t entry_for(const Names *general, const TextList *pieces, size_t i, Buffer *key) {
    size_t entry = names_find(general, pieces->items[i]);
    if (entry != NO_NAME || !i)
        return entry;
    buffer_clear(key);
    buffer_add_text(key, pieces->items[i - 1]);
    buffer_add_char(key, '\t');
    buffer_add_text(key, pieces->items[i]);
    return names_find(general, key->text);
}

const char *plain_sketch(Arena *arena, const char *form, const Names *general, bool *used) {
    TextList pieces = {};
    Buffer sketch = {}, key = {};
    form_pieces(arena, form, &pieces);
    size_t dropped = 0;
    bool in_string = false;
    for (size_t i = 0; i < pieces.count; i++) {
        bool is_kept = !in_string && is_bracket(pieces.items[i]);
        size_t entry = in_string || is_kept ? NO_NAME : entry_for(general, &pieces, i, &key);
        is_kept |= entry != NO_NAME;
        if (used && entry != NO_NAME)
            used[entry] = true;
        in_string = is_in_string_after(in_string, pieces.items[i]);
        dropped += !is_kept;
        if (dropped && (is_kept || i + 1 == pieces.count))
            buffer_format(&sketch, "@%zu", dropped);
        if (is_kept) {
            buffer_add_token(&sketch, pieces.items[i]);
            dropped = 0;
        }
    }
    free(pieces.items);
    buffer_free(&key);
    return buffer_finish(&sketch, arena);
}

// Pieces from `first` up to the next bracket outside a string.
static size_t count_leaves(const TextList *pieces, size_t first) {
    size_t i = first;
    for (bool in_string = false; i < pieces->count && (in_string || !is_bracket(pieces->items[i]));
         i++)
        in_string = is_in_string_after(in_string, pieces->items[i]);
    return i - first;
}

// `bound` has an entry for each open list: the variable that it binds, or "".
static bool binds(const char *head, const char *argument, const TextList *bound) {
    for (size_t i = 0; i < bound->count; i++)
        if (strcmp(bound->items[i], argument) == 0)
            return false;
    return *argument == '$' || strcmp(head, "lambda") == 0;
}

// Takes a list's bracket, its head and perhaps the leaves after that. Returns how many pieces.
static size_t open_list(Buffer *sketch, const TextList *pieces, size_t i, TextList *bound) {
    const char *const *at = pieces->items + i;
    size_t leaves = count_leaves(pieces, i + 1), end = i + 1 + leaves;
    bool has_head = leaves && may_be_general(at[1]) && !strpbrk(at[1], "#?");
    if (has_head && leaves > 1 && *at[0] == '(' && end < pieces->count &&
        *pieces->items[end] == ')') {
        buffer_add_token(sketch, at[1]);
        buffer_format(sketch, "@%zu", leaves - 1);
        return leaves + 2;
    }
    bool is_binder = has_head && leaves > 1 && binds(at[1], at[2], bound);
    PUSH(bound, is_binder ? at[2] : "");
    buffer_add_token(sketch, at[0]);
    if (has_head)
        buffer_add_token(sketch, at[1]);
    if (is_binder)
        buffer_format(sketch, "#%zu", leaves - 1);
    return 1 + (is_binder ? leaves : has_head);
}

const char *lambda_sketch(Arena *arena, const char *form) {
    TextList pieces = {}, bound = {};
    Buffer sketch = {};
    form_pieces(arena, form, &pieces);
    for (size_t i = 0; i < pieces.count;) {
        for (size_t leaves = count_leaves(&pieces, i); leaves; leaves--, i++)
            buffer_add_token(&sketch, "?");
        if (i < pieces.count && is_opening_bracket(pieces.items[i])) {
            i += open_list(&sketch, &pieces, i, &bound);
        } else if (i < pieces.count) {
            buffer_add_token(&sketch, pieces.items[i++]);
            bound.count -= bound.count > 0;
        }
    }
    free(pieces.items);
    free(bound.items);
    return buffer_finish(&sketch, arena);
}

void sketch_pieces(Arena *arena, const char *sketch, bool bare_brackets, TextList *pieces) {
    pieces->count = 0;
    char *rest = arena_copy(arena, sketch);
    for (const char *token; (token = strsep(&rest, " \t\r\n"));) {
        if (bare_brackets && *token && token[1] == '@' && strchr("()[]{}", *token))
            PUSH(pieces, arena_text(arena, token++, 1));
        if (*token)
            PUSH(pieces, token);
    }
}

const char *sketch_join(Arena *arena, const TextList *pieces) {
    Buffer sketch = {};
    for (size_t i = 0; i < pieces->count; i++) {
        bool is_attached = i && *pieces->items[i] == '@' && is_bracket(pieces->items[i - 1]);
        (is_attached ? buffer_add_text : buffer_add_token)(&sketch, pieces->items[i]);
    }
    return buffer_finish(&sketch, arena);
}

static void add_slots(Slots *slots, const char *piece, size_t origin, size_t count) {
    for (; count && slots->count < MAX_FORM_TOKENS; count--)
        PUSH(slots, (Slot){piece, origin});
}

void sketch_slots(Arena *arena, const TextList *pieces, SketchStyle style, Slots *slots) {
    bool is_lambda = style == LAMBDA_SKETCH;
    slots->count = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const char *piece = pieces->items[i], *mark = strpbrk(piece, is_lambda ? "@#" : "@");
        if (!mark) {
            add_slots(slots, is_lambda && strcmp(piece, "?") == 0 ? nullptr : piece, i, 1);
            continue;
        }
        bool is_list = is_lambda && *mark == '@';
        add_slots(slots, "(", i, is_list);
        add_slots(slots, arena_text(arena, piece, (size_t)(mark - piece)), i, mark > piece);
        add_slots(slots, nullptr, i, strtoul(mark + 1, nullptr, 10));
        add_slots(slots, ")", i, is_list);
    }
}

bool slots_fit(const Slots *slots, const char *const *form, size_t count) {
    bool fits = slots->count == count, in_string = false;
    for (size_t i = 0; fits && i < count; i++) {
        const char *wanted = slots->items[i].piece;
        fits = wanted ? strcmp(wanted, form[i]) == 0 : in_string || !is_bracket(form[i]);
        in_string = is_in_string_after(in_string, form[i]);
    }
    return fits;
}
