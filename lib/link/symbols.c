#include "link/symbols.h"

#include <ctype.h>

#include "base/limits.h"
#include "base/options.h"
#include "form/tree.h"
#include "link/packing.h"
#include "link/qualifiers.h"
#include "text/form_tokens.h"

enum { MOST_NAME_WORDS = 16 };

bool is_name_letter(char byte) {
    return isalnum((unsigned char)byte) || !isascii(byte) || byte == '\'';
}

size_t name_word_length(const char *word) {
    if (!is_name_letter(*word))
        return 0;
    size_t i = 1;
    for (; is_name_letter(word[i]) || (word[i] == '.' && isdigit((unsigned char)word[i - 1]) &&
                                       isdigit((unsigned char)word[i + 1]));
         i++) {
        unsigned char before = (unsigned char)word[i - 1], here = (unsigned char)word[i];
        if ((islower(before) && isupper(here)) ||
            (i > 1 && isupper((unsigned char)word[i - 2]) && isupper(before) && islower(here)))
            break;
    }
    return i;
}

static void add_words(Arena *arena, const char *text, const char *end, Texts *words) {
    text = arena_text(arena, text, (size_t)(end - text));
    for (size_t length; *text && words->count < MOST_NAME_WORDS; text += length) {
        length = max_size(name_word_length(text), 1);
        if (is_name_letter(*text))
            words->items[words->count++] = folded_word(arena, arena_text(arena, text, length));
    }
}

// The name is in the last word piece, or an alias's table: after its last dot, and before any
// `:type`.
static void read_name(Arena *arena, const char *symbol, const char *piece, Spelling *spelling) {
    const char *end = piece + strlen(piece), *colon = memrchr(piece, ':', (size_t)(end - piece)),
               *start = piece;
    if (colon && colon > piece && !isdigit((unsigned char)colon[1]) &&
        !isupper((unsigned char)colon[1]))
        end = colon;
    for (const char *at = piece; at + 1 < end; at++)
        if ((*at == '.' || *at == ':') && !isdigit((unsigned char)at[1]) && is_name_letter(at[1]))
            start = at + 1;
    const char *place = symbol;
    for (const char *at = symbol; (at = strstr(at, piece)); at++)
        place = at;
    const char *before_end = place + (start - piece), *after = place + (end - piece);
    if (*piece != '$')
        add_words(arena, start, end, &spelling->name);
    add_words(arena, symbol, before_end, &spelling->context);
    add_words(arena, after, after + strlen(after), &spelling->context);
    spelling->name_span = (Span){(size_t)(before_end - symbol), (size_t)(after - symbol)};
    spelling->is_qualified = before_end > symbol || *after;
}

Spelling read_spelling(Arena *arena, const char *symbol) {
    const char *words[2][MOST_NAME_WORDS], *last_word = nullptr;
    Spelling spelling = {.name = {words[0], 0}, .context = {words[1], 0}};
    TextList pieces = {};
    add_unpacked(arena, symbol, &pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        const char *piece = pieces.items[i];
        if (is_opening_bracket(piece))
            spelling.opens = closing_bracket_for(*piece);
        else if (is_closing_bracket(piece) && spelling.opens)
            spelling.opens = 0;
        else if (is_closing_bracket(piece))
            spelling.closes = *piece;
        else if (is_opening_quote(piece))
            spelling.opens_string = *piece;
        else if (is_closing_quote(piece))
            spelling.closes_string = piece[strlen(piece) - 1];
        else if (!is_punctuation(piece) &&
                 (pieces.count != 3 || i == 0 || strcasecmp(pieces.items[1], "as") != 0))
            last_word = piece;
    }
    spelling.is_suffix = *symbol == '\t';
    spelling.is_word = pieces.count == 1 && last_word && !spelling.is_suffix;
    spelling.qualifies = is_qualifier(symbol);
    spelling.is_code =
        spelling.qualifies || strpbrk(symbol, "({=`") || *symbol == '"' || *symbol == '\'';
    spelling.frames = is_frame(symbol);
    if (last_word)
        read_name(arena, symbol, last_word, &spelling);
    for (Texts *texts = &spelling.name; texts;
         texts = texts == &spelling.name ? &spelling.context : nullptr)
        texts->items = arena_duplicate(arena, texts->items, texts->count, sizeof(char *));
    free(pieces.items);
    return spelling;
}

// SPARQL starts alike, but has braces.
bool is_sql_query(Texts symbols) {
    bool is_sql = is_one_of(SQL_STATEMENTS, symbols.items[0]), in_string = false;
    for (size_t i = 0; is_sql && i < symbols.count; i++) {
        is_sql = in_string || !strchr(symbols.items[i], '{');
        in_string = is_in_string_after(in_string, symbols.items[i]);
    }
    return is_sql;
}

const char *next_governor(Governors *walk, Texts before, Arena *arena) {
    for (; walk->read < before.count; walk->read++) {
        size_t i = walk->read;
        const char *symbol = before.items[i];
        if (!walk->in_string && strcmp(symbol, ":") == 0 && i &&
            is_closing_quote(before.items[i - 1]))
            walk->governor = walk->quoted;
        else if (!is_punctuation(symbol) &&
                 (walk->in_string ||
                  !(is_one_of(":|in|in\t(|like|not|is", symbol) || is_string_prefix(symbol))))
            *(walk->in_string ? &walk->quoted : &walk->governor) = i + 1;
        walk->in_string = is_in_string_after(walk->in_string, symbol);
    }
    if (!walk->governor)
        return "";
    const char **governor = &before.items[walk->governor - 1];
    return walk->governor > 1 && is_qualifier(governor[-1])
               ? arena_join(arena, governor[-1], *governor)
               : *governor;
}

Position position_after(Position at, const Spelling *spelling, size_t number, Arena *arena) {
    bool in_string = is_in_string(at);
    if (at.outer && (in_string ? spelling->closes_string : spelling->closes))
        return *at.outer;
    at.argument++;
    at.has_code |= in_string && spelling->is_code;
    char closer = (char)(spelling->opens ? spelling->opens : spelling->opens_string);
    if (in_string || !closer)
        return at;
    Position *outer = arena_allocate(arena, 1, sizeof *outer);
    *outer = at;
    return (Position){number, 0, at.depth + 1, closer, outer, false};
}

bool may_follow(Position at, const Spelling *spelling) {
    if (is_in_string(at) && spelling->closes_string)
        return spelling->closes_string == at.closer;
    if (is_in_string(at))
        return spelling->opens_string != at.closer && !spelling->opens && !spelling->closes;
    if (spelling->closes)
        return spelling->closes == at.closer;
    return !spelling->closes_string && !(spelling->opens && at.depth == MAX_FORM_DEPTH);
}
