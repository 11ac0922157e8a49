#include "link/packing.h"

#include <ctype.h>

#include "link/symbols.h"
#include "text/form_tokens.h"

enum { TAG_OCCURRENCES = 50 };

// How a piece, or a bracket with its head, is used.
typedef struct {
    size_t count;
    size_t before_opening;
    const char *only_after; // the one head it follows; null if there are others
    size_t with_own_word;   // for a head: followed by a word that follows only it
    size_t with_rare_word, with_spelt_word, closed, empty;
} Usage;

typedef struct {
    Names names;
    LIST(Usage) usages;
    Buffer key;
    const PackingRules *rules;
} Packer;

static const char *joined(Packer *packer, Texts pieces, size_t first, size_t count) {
    buffer_clear(&packer->key);
    for (size_t i = first; i < first + count; i++) {
        buffer_add_text(&packer->key, i > first ? "\t" : "");
        buffer_add_text(&packer->key, pieces.items[i]);
    }
    return packer->key.text;
}

static size_t number_of(Packer *packer, const char *name) {
    size_t number = names_add(&packer->names, name);
    if (number == packer->usages.count)
        PUSH(&packer->usages, (Usage){});
    return number;
}

static Usage *usage_of(Packer *packer, const char *name) {
    size_t number = number_of(packer, name);
    return &packer->usages.items[number];
}

// Not an affix, nor a value before one.
static bool is_word_at(Texts pieces, size_t i) {
    return i < pieces.count && !is_punctuation(pieces.items[i]) && !strchr(pieces.items[i], '\t') &&
           (i + 1 == pieces.count || *pieces.items[i + 1] != '\t');
}

// A word or a sign.
static bool is_leaf_at(Texts pieces, size_t i) {
    return is_word_at(pieces, i) || (i < pieces.count && is_sign(pieces.items[i]));
}

// A number, as in JSON's [1, 2], is a value.
static bool is_head_at(Texts pieces, size_t i) {
    return is_opening_bracket(pieces.items[0]) && is_opening_bracket(pieces.items[i]) &&
           is_leaf_at(pieces, i + 1) &&
           !isdigit((unsigned char)pieces.items[i + 1][*pieces.items[i + 1] == '-']);
}

static void count_pieces(Packer *packer, Texts pieces) {
    for (size_t i = 0; i < pieces.count; i++) {
        const char *head = nullptr;
        if (i >= 2 && is_head_at(pieces, i - 2)) {
            size_t number = number_of(packer, joined(packer, pieces, i - 2, 2));
            head = packer->names.list.items[number];
        }
        Usage *usage = usage_of(packer, pieces.items[i]);
        usage->only_after = !usage->count++ || usage->only_after == head ? head : nullptr;
        usage->before_opening += i + 1 < pieces.count && is_opening_bracket(pieces.items[i + 1]);
    }
}

static bool is_spelt(Texts words, const char *piece) {
    for (size_t i = 0; i < words.count; i++)
        if (strcasecmp(words.items[i], piece) == 0)
            return true;
    return false;
}

static void count_heads(Packer *packer, Item item) {
    Texts pieces = item.symbols;
    for (size_t i = 0; i + 2 < pieces.count; i++) {
        if (!is_head_at(pieces, i))
            continue;
        Usage word = *usage_of(packer, pieces.items[i + 2]),
              *head = usage_of(packer, joined(packer, pieces, i, 2));
        head->count++;
        head->with_own_word +=
            is_word_at(pieces, i + 2)
                ? word.only_after && !isdigit((unsigned char)*pieces.items[i + 2])
                : is_leaf_at(pieces, i + 2);
        head->with_rare_word += word.count == 1;
        head->with_spelt_word += is_spelt(item.words, pieces.items[i + 2]);
        head->empty += is_closing_bracket(pieces.items[i + 2]);
        head->closed += i + 3 < pieces.count && is_closing_bracket(pieces.items[i + 3]);
    }
}

// A head whose words are often new or come from the question, as names do, stays apart so that
// they can be copied.
static size_t unit_length(Packer *packer, Texts pieces, size_t i) {
    if (!is_head_at(pieces, i)) {
        if (is_word_at(pieces, i) && is_word_at(pieces, i + 2) &&
            strcasecmp(pieces.items[i + 1], "as") == 0 && is_sql_query(pieces))
            return 3;
        Usage word = *usage_of(packer, pieces.items[i]);
        bool is_call = !is_opening_bracket(pieces.items[0]) && is_word_at(pieces, i) &&
                       word.before_opening == word.count;
        return is_call ? 2 : 1;
    }
    Usage head = *usage_of(packer, joined(packer, pieces, i, 2));
    if (head.count >= TAG_OCCURRENCES && head.empty == head.count && i + 2 < pieces.count)
        return 3;
    if (head.count < TAG_OCCURRENCES || 10 * head.with_own_word < 9 * head.count ||
        50 * head.with_rare_word > head.count || 2 * head.with_spelt_word > head.count ||
        !is_leaf_at(pieces, i + 2))
        return 2;
    size_t end = i + 3 + is_leaf_at(pieces, i + 3);
    bool closes = end < pieces.count && is_closing_bracket(pieces.items[end]);
    return closes && 2 * head.closed > head.count ? end + 1 - i : 3;
}

size_t known_unit(const Names *known, Texts pieces, size_t first, const char **unit) {
    Buffer key = {};
    size_t longest = 1;
    buffer_add_text(&key, pieces.items[first]);
    for (size_t length = 2; length <= min_size(LONGEST_UNIT, pieces.count - first); length++) {
        buffer_add_char(&key, '\t');
        buffer_add_text(&key, pieces.items[first + length - 1]);
        size_t number = names_find(known, key.text);
        if (number != NO_NAME) {
            longest = length;
            *unit = known->list.items[number];
        }
    }
    buffer_free(&key);
    return longest;
}

size_t without_last_brackets(Texts symbols) {
    while (symbols.count > 1 && is_closing_bracket(symbols.items[symbols.count - 1]))
        symbols.count--;
    return symbols.count;
}

static void pack_item(Packer *packer, Corpus *corpus, const Names *known, Texts *form) {
    size_t count = 0;
    bool in_string = false;
    const char **units = allocate(form->count, sizeof *units);
    for (size_t i = 0, length; i < form->count; i += length) {
        length = in_string ? 1
                           : max_size(packer->rules ? rule_length(packer->rules, *form, i)
                                                    : unit_length(packer, *form, i),
                                      known && known->list.count
                                          ? known_unit(known, *form, i, &(const char *){nullptr})
                                          : 1);
        in_string = is_in_string_after(in_string, form->items[i]);
        units[count++] = corpus_spelling(corpus, joined(packer, *form, i, length));
    }
    count = without_last_brackets((Texts){units, count});
    memcpy(form->items, units, count * sizeof *units);
    form->count = count;
    free(units);
}

void pack_corpus(Corpus *corpus, const PackingRules *rules, const Names *known) {
    Packer packer = {.rules = rules};
    for (size_t i = 0; i < corpus->items.count; i++)
        count_pieces(&packer, corpus->items.items[i].symbols);
    for (size_t i = 0; i < corpus->items.count; i++)
        count_heads(&packer, corpus->items.items[i]);
    for (size_t i = 0; i < corpus->items.count; i++)
        pack_item(&packer, corpus, known, &corpus->items.items[i].symbols);
    names_free(&packer.names);
    free(packer.usages.items);
    buffer_free(&packer.key);
}

// Two hyphens would start a comment in SQL.
static bool may_join(const char *left, const char *right) {
    return *right != '-' || !*left || left[strlen(left) - 1] != '-';
}

void add_unpacked(Arena *arena, const char *unit, TextList *pieces) {
    bool after_prefix = pieces->count > 1 && !*pieces->items[pieces->count - 1],
         is_suffix = *unit == '\t';
    pieces->count -= after_prefix;
    unit += is_suffix;
    if ((after_prefix || is_suffix) && pieces->count &&
        may_join(pieces->items[pieces->count - 1], unit))
        unit = arena_join(arena, pieces->items[--pieces->count], unit);
    for (char *rest = arena_copy(arena, unit); rest;)
        PUSH(pieces, strsep(&rest, "\t"));
}

void close_brackets(TextList *pieces) {
    TextList open = {};
    bool in_string = false;
    for (size_t i = 0; i < pieces->count; i++) {
        const char *piece = pieces->items[i];
        if (!in_string && is_opening_bracket(piece))
            PUSH(&open, *piece == '(' ? ")" : *piece == '[' ? "]" : "}");
        else if (!in_string && is_closing_bracket(piece) && open.count)
            open.count--;
        in_string = is_in_string_after(in_string, piece);
    }
    while (open.count)
        PUSH(pieces, open.items[--open.count]);
    free(open.items);
}
