#include "link/affixes.h"

#include <ctype.h>

#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/numbers.h"
#include "text/sql_names.h"

enum { FEWEST_VALUES = 3 };

// What the corpus shows of one of its spellings.
typedef enum { UNSEEN, ALWAYS_CUT, WHOLE_SOMEWHERE } Usage;

typedef struct {
    Corpus *corpus;
    const Names *known;
    Usage *usages;
    Names affixes, sightings; // a sighting is an affix in one piece
    SizeList counts;
    TextList form; // of the example that is being cut
    Arena scratch;
} Cutter;

// One piece of one example.
typedef struct {
    const char *text;
    Texts values; // the question's words, and their plain numbers
    bool in_string, is_sql;
} Piece;

static bool is_digit(char byte) {
    return isdigit((unsigned char)byte);
}

// Whether a value may start or end before this byte. A decimal stays whole.
static bool is_border(const char *text, size_t at) {
    if (!at || !text[at])
        return true;
    char before = text[at - 1], after = text[at];
    if ((is_digit(before) && after == '.' && is_digit(text[at + 1])) ||
        (at > 1 && is_digit(text[at - 2]) && before == '.' && is_digit(after)))
        return false;
    return !is_name_letter(before) || !is_name_letter(after) || is_digit(before) != is_digit(after);
}

static bool is_in_masked_name(const char *text, size_t at) {
    bool before = false, after = false;
    for (size_t i = 0; text[i]; i++)
        *(i < at ? &before : &after) |= is_mask(text[i]);
    return before && after;
}

// Outside quotes, the words of a name are left to frames and qualifiers.
static bool is_part_of_name(Piece piece, Span value, Arena *arena) {
    if (is_in_masked_name(piece.text, value.start))
        return true;
    const char *byte = piece.text;
    while (is_name_letter(*byte) || is_mask(*byte) || (*byte && strchr("_.:-", *byte)))
        byte++;
    if (piece.in_string || *byte)
        return false;
    Span name = read_spelling(arena, piece.text).name_span;
    return !is_digit(piece.text[value.start]) ||
           (!piece.is_sql && name.start == value.start && name.end == value.end);
}

static size_t value_length(Piece piece, size_t at, Arena *arena) {
    size_t longest = 0;
    if (!is_name_letter(piece.text[at]) || !is_border(piece.text, at))
        return 0;
    for (size_t i = 0; i < piece.values.count; i++) {
        size_t length = strlen(piece.values.items[i]);
        if (length > longest && strncasecmp(piece.text + at, piece.values.items[i], length) == 0 &&
            is_border(piece.text, at + length))
            longest = length;
    }
    return longest && is_part_of_name(piece, (Span){at, at + longest}, arena) ? 0 : longest;
}

// Values and the affixes between them; none if there is no value, or the question has it whole.
static Texts units_of(Piece piece, Arena *arena) {
    size_t end = strlen(piece.text), done = 0;
    for (size_t i = 0; i < piece.values.count; i++)
        if (strcasecmp(piece.values.items[i], piece.text) == 0)
            return (Texts){};
    Texts units = {arena_allocate(arena, end, sizeof(char *)), 0};
    for (size_t at = 0; at <= end; at++) {
        bool is_apart = !done || at > done; // two values need an affix between them
        size_t length = at < end && is_apart ? value_length(piece, at, arena) : 0;
        if (at > done && (length || (at == end && done))) {
            Buffer affix = {};
            buffer_format(&affix, "%s%.*s%s", done ? "\t" : "", (int)(at - done), piece.text + done,
                          length ? "\t" : "");
            units.items[units.count++] = buffer_finish(&affix, arena);
        }
        if (length) {
            units.items[units.count++] = arena_text(arena, piece.text + at, length);
            done = at + length;
            at = done - 1;
        }
    }
    return units;
}

static Usage *usage_of(const Cutter *cutter, const char *piece) {
    return &cutter->usages[names_find(&cutter->corpus->spellings, piece)];
}

static void note_piece(Cutter *cutter, Piece piece) {
    Usage *usage = usage_of(cutter, piece.text);
    if (*usage == WHOLE_SOMEWHERE)
        return;
    *usage = !is_punctuation(piece.text) && units_of(piece, &cutter->scratch).count
                 ? ALWAYS_CUT
                 : WHOLE_SOMEWHERE;
}

static Texts possible_units(Cutter *cutter, Piece piece) {
    return *usage_of(cutter, piece.text) == ALWAYS_CUT ? units_of(piece, &cutter->scratch)
                                                       : (Texts){};
}

static void count_affixes(Cutter *cutter, Piece piece) {
    Texts units = possible_units(cutter, piece);
    for (size_t i = 0; i < units.count; i++) {
        size_t seen = cutter->sightings.list.count;
        if (!strchr(units.items[i], '\t') ||
            names_add(&cutter->sightings,
                      arena_join(&cutter->scratch, units.items[i], piece.text)) < seen)
            continue;
        size_t number = names_add(&cutter->affixes, units.items[i]);
        if (number == cutter->counts.count)
            PUSH(&cutter->counts, 0);
        cutter->counts.items[number]++;
    }
}

static bool is_rare_affix(const Cutter *cutter, const char *unit) {
    size_t number = names_find(&cutter->affixes, unit);
    return number != NO_NAME && cutter->counts.items[number] < FEWEST_VALUES &&
           names_find(cutter->known, unit) == NO_NAME;
}

static void cut_piece(Cutter *cutter, Piece piece) {
    Texts units = possible_units(cutter, piece);
    for (size_t i = 0; i < units.count; i++)
        if (is_rare_affix(cutter, units.items[i]))
            units.count = 0;
    for (size_t i = 0; i < units.count; i++)
        PUSH(&cutter->form, units.items[i]);
    if (!units.count)
        PUSH(&cutter->form, piece.text);
}

// If the visits make a longer form, it replaces the example's.
static void each_piece(Cutter *cutter, void visit(Cutter *, Piece)) {
    Corpus *corpus = cutter->corpus;
    TextList *form = &cutter->form;
    for (Item *item = corpus->items.items; item < corpus->items.items + corpus->items.count;
         item++) {
        Arena *arena = &cutter->scratch;
        arena_reset(arena);
        Piece piece = {.values = {arena_allocate(arena, 2 * item->words.count, sizeof(char *)), 0},
                       .is_sql = is_sql_query(item->symbols)};
        for (size_t w = 0; w < item->words.count; w++) {
            const char *word = item->words.items[w], *number = plain_number(arena, word);
            piece.values.items[piece.values.count++] = word;
            if (number != word)
                piece.values.items[piece.values.count++] = number;
        }
        form->count = 0;
        for (size_t s = 0; s < item->symbols.count; s++) {
            piece.text = item->symbols.items[s];
            visit(cutter, piece);
            piece.in_string = is_in_string_after(piece.in_string, piece.text);
        }
        if (form->count > item->symbols.count)
            item->symbols = corpus_texts(corpus, (Texts){form->items, form->count});
    }
}

void part_affixes(Corpus *corpus, const Names *known) {
    Cutter cutter = {corpus, known,
                     .usages = allocate(corpus->spellings.list.count, sizeof(Usage))};
    each_piece(&cutter, note_piece);
    each_piece(&cutter, count_affixes);
    if (cutter.affixes.list.count)
        each_piece(&cutter, cut_piece);
    free(cutter.usages);
    free(cutter.form.items);
    free(cutter.counts.items);
    names_free(&cutter.affixes);
    names_free(&cutter.sightings);
    arena_free(&cutter.scratch);
}
