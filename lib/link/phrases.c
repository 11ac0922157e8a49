#include "link/phrases.h"

#include <math.h>

#include "base/options.h"
#include "link/channel.h"
#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/stems.h"

// Chosen by cross-validation on training queries.
static constexpr double unspoken = 0.03;
static constexpr double unseen_neighbour = 0.05;
static constexpr double least_telling = 2.7;

enum { QUESTION_END = 0 };

typedef struct {
    size_t uses, before_value, after_value;
} Neighbour;

typedef struct {
    const size_t *words; // of its name
    size_t count;
} Name;

// Words are numbered by their stems.
struct Phrasebook {
    Names stems, symbols;
    LIST(Neighbour) neighbours; // by word
    LIST(Name) names;           // by symbol
    LIST(Pairing) pairings;
    Channel channel;
    Stemmer *stemmer;
    Arena arena, scratch;
};

static size_t word_number(Phrasebook *book, const char *word) {
    arena_reset(&book->scratch);
    size_t number = names_add(
        &book->stems, word_stem(book->stemmer, &book->scratch, folded_word(&book->scratch, word)));
    if (number == book->neighbours.count)
        PUSH(&book->neighbours, (Neighbour){});
    return number;
}

// With QUESTION_END after the last.
static const size_t *word_numbers(Phrasebook *book, Texts words, Arena *arena) {
    size_t *numbers = arena_zeroed(arena, words.count + 1, sizeof *numbers);
    for (size_t i = 0; i < words.count; i++)
        numbers[i] = word_number(book, words.items[i]);
    return numbers;
}

static size_t symbol_number(Phrasebook *book, const char *text) {
    size_t number = names_add(&book->symbols, text);
    if (number == book->names.count) {
        Texts name = read_spelling(&book->arena, text).name;
        PUSH(&book->names, (Name){word_numbers(book, name, &book->arena), name.count});
    }
    return number;
}

Phrasebook *phrasebook_new() {
    Phrasebook *book = allocate(1, sizeof *book);
    book->stemmer = stemmer_new();
    word_number(book, "");   // QUESTION_END
    symbol_number(book, ""); // NOTHING
    return book;
}

static void add_symbol(Phrasebook *book, const char *text, SizeList *symbols) {
    size_t number = symbol_number(book, text);
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i] == number)
            return;
    PUSH(symbols, number);
}

// Tables, columns, values and telling keywords.
static void add_symbols(Phrasebook *book, SqlTokens tokens, SizeList *symbols, Arena *arena) {
    TextList pieces = {};
    for (const SqlToken *token = tokens.items; token < tokens.items + tokens.count; token++) {
        if (is_one_of("select|from|where|as|and|in|distinct|join|on", token->name))
            continue;
        form_pieces(arena, token->name, &pieces);
        for (size_t i = 0; i < pieces.count; i++)
            if (!is_punctuation(pieces.items[i]))
                add_symbol(book, pieces.items[i], symbols);
    }
    free(pieces.items);
}

static Pairing pairing_with(Phrasebook *book, Texts words, SqlTokens tokens, Arena *arena) {
    SizeList symbols = {};
    PUSH(&symbols, NOTHING);
    add_symbols(book, tokens, &symbols, arena);
    Pairing pairing = {word_numbers(book, words, arena),
                       arena_duplicate(arena, symbols.items, symbols.count, sizeof(size_t)),
                       words.count, symbols.count, arena_zeroed(arena, words.count, symbols.count)};
    for (size_t s = 0; s < symbols.count; s++) {
        Name name = book->names.items[symbols.items[s]];
        for (size_t w = 0; w < words.count; w++)
            for (size_t i = 0; i < name.count; i++)
                if (name.words[i] == pairing.words[w])
                    pairing.name_lengths[w * symbols.count + s] = (uint8_t)name.count;
    }
    free(symbols.items);
    return pairing;
}

void phrasebook_add(Phrasebook *book, Texts words, SqlTokens query, const Phrase *values,
                    size_t value_count) {
    Pairing pairing = pairing_with(book, words, query, &book->arena);
    PUSH(&book->pairings, pairing);
    Neighbour *neighbours = book->neighbours.items;
    for (size_t w = 0; w <= words.count; w++)
        neighbours[pairing.words[w]].uses++;
    for (const Phrase *value = values; value < values + value_count; value++) {
        if (value->start)
            neighbours[pairing.words[value->start - 1]].before_value++;
        neighbours[pairing.words[value->end]].after_value++;
    }
}

void phrasebook_learn(Phrasebook *book) {
    channel_learn(&book->channel, book->pairings.items, book->pairings.count);
}

// What goes in a cut, or what stays.
typedef struct {
    double *totals, *by_word; // how strongly its symbols explain each word, and that as a score
    double *by_pair;          // by word, then symbol: how well the word bears the symbol out
    size_t words, symbols;
} Side;

static Side side_of(const Phrasebook *book, Pairing pairing, Arena *arena) {
    Side side = {.totals = arena_zeroed(arena, pairing.word_count, sizeof(double)),
                 .by_word = arena_allocate(arena, pairing.word_count, sizeof(double)),
                 .by_pair = channel_strengths(&book->channel, pairing, arena),
                 .words = pairing.word_count,
                 .symbols = pairing.symbol_count};
    for (size_t w = 0; w < side.words; w++) {
        double *row = side.by_pair + w * side.symbols;
        for (size_t s = 0; s < side.symbols; s++) {
            side.totals[w] += row[s];
            row[s] = log(unspoken + row[s]);
        }
        side.by_word[w] = channel_word_score(side.totals[w], side.symbols - 1);
    }
    return side;
}

static void raise_to_word(double *bests, Side side, size_t word) {
    const double *row = side.by_pair + word * side.symbols;
    for (size_t s = 0; s < side.symbols; s++)
        bests[s] = row[s] > bests[s] ? row[s] : bests[s];
}

static double *lowest(size_t count, Arena *arena) {
    double *bests = arena_allocate(arena, count, sizeof *bests);
    for (size_t i = 0; i < count; i++)
        bests[i] = -INFINITY;
    return bests;
}

// Row w has each symbol's best pair with a word from w on.
static const double *bests_from(Side side, Arena *arena) {
    double *bests = lowest((side.words + 1) * side.symbols, arena);
    for (size_t w = side.words; w-- > 0;) {
        double *row = bests + w * side.symbols;
        memcpy(row, row + side.symbols, side.symbols * sizeof *row);
        raise_to_word(row, side, w);
    }
    return bests;
}

// With the words inside the phrase, or those outside it. The two lists have each symbol's best pair
// among those words.
static double side_score(Side side, Phrase phrase, bool inside, const double *some,
                         const double *others) {
    double score = 0;
    for (size_t w = 0; w < side.words; w++)
        score += (w >= phrase.start && w < phrase.end) == inside ? side.by_word[w] : 0;
    for (size_t s = 1; s < side.symbols; s++)
        score += some[s] > others[s] ? some[s] : others[s];
    return score;
}

// A phrase should stand where values do.
static double edges_score(const Phrasebook *book, const size_t *words, Phrase phrase) {
    Neighbour before = book->neighbours.items[words[phrase.start - 1]],
              after = book->neighbours.items[words[phrase.end]];
    return log(((double)before.before_value + unseen_neighbour) / ((double)before.uses + 1)) +
           log(((double)after.after_value + unseen_neighbour) / ((double)after.uses + 1));
}

// A condition that no word asks for, such as `deleted = 0`, has no phrase.
static bool asks_for(Side gone, Side rest, Phrase phrase) {
    for (size_t w = phrase.start; w < phrase.end; w++)
        if (gone.totals[w] > least_telling * rest.totals[w])
            return true;
    return false;
}

Phrase phrase_for(Phrasebook *book, Texts words, const Cut *cut, Arena *scratch) {
    Pairing pairing = pairing_with(book, words, cut->rest, scratch);
    Side rest = side_of(book, pairing, scratch),
         gone = side_of(book, pairing_with(book, words, cut->gone, scratch), scratch);
    size_t shortest = cut->takes_value ? 2 : 1; // a description is longer than a name
    Phrase best = {};
    double best_score = -INFINITY;
    const double *after = bests_from(rest, scratch);
    double *before = lowest(rest.symbols, scratch);
    for (Phrase phrase = {1, 0}; phrase.start < words.count; phrase.start++) {
        double *within = lowest(gone.symbols, scratch);
        raise_to_word(before, rest, phrase.start - 1);
        for (phrase.end = phrase.start + 1; phrase.end <= words.count; phrase.end++) {
            raise_to_word(within, gone, phrase.end - 1);
            double score =
                side_score(gone, phrase, true, within, within) +
                side_score(rest, phrase, false, before, after + phrase.end * rest.symbols) +
                (cut->takes_value ? edges_score(book, pairing.words, phrase) : 0);
            if (phrase.end - phrase.start >= shortest && score > best_score) {
                best_score = score;
                best = phrase;
            }
        }
    }
    return cut->takes_value || asks_for(gone, rest, best) ? best : (Phrase){};
}

void phrasebook_free(Phrasebook *book) {
    names_free(&book->stems);
    names_free(&book->symbols);
    free(book->neighbours.items);
    free(book->names.items);
    free(book->pairings.items);
    free(book->channel.items);
    stemmer_free(book->stemmer);
    arena_free(&book->arena);
    arena_free(&book->scratch);
    free(book);
}
