#include "link/channel.h"

#include <math.h>

enum { ROUNDS = 6, EMPTY_SYMBOLS = 2, MOST_PAIRS = 4000000 };

// Part of a symbol's words are taken to be its name, whatever the examples show.
static constexpr double name_share = 0.3;
static constexpr double first_guess = 0.01;
static constexpr double unseen_count = 0.5;
static constexpr double negligible = 0.002;
static constexpr double rarest_word = 1e-4;

static int in_order(const void *a, const void *b) {
    const Translation *x = a, *y = b;
    return x->word != y->word ? (x->word > y->word) - (x->word < y->word)
                              : (x->symbol > y->symbol) - (x->symbol < y->symbol);
}

static Translation *find(const Channel *channel, size_t word, size_t symbol) {
    Translation key = {(uint32_t)word, (uint32_t)symbol, 0};
    return channel->count ? bsearch(&key, channel->items, channel->count, sizeof key, in_order)
                          : nullptr;
}

// One word's sources, with how much each would explain it.
typedef struct {
    const Translation *learned; // may be null
    double by_name;
} Cause;

static const Cause *causes_of(const Channel *channel, Pairing pairing, size_t word, Arena *arena) {
    Cause *causes = arena_allocate(arena, pairing.symbol_count, sizeof *causes);
    for (size_t s = 0; s < pairing.symbol_count; s++) {
        uint8_t length = pairing.name_lengths[word * pairing.symbol_count + s];
        causes[s] = (Cause){find(channel, pairing.words[word], pairing.symbols[s]),
                            length ? name_share / length : 0};
    }
    return causes;
}

static double strength(const Cause *causes, size_t which) {
    double chance = causes[which].learned ? causes[which].learned->chance : 0;
    return which ? (1 - name_share) * chance + causes[which].by_name
                 : (double)EMPTY_SYMBOLS * (chance + rarest_word);
}

static double total_strength(const Cause *causes, size_t count) {
    double total = 0;
    for (size_t s = 0; s < count; s++)
        total += strength(causes, s);
    return total;
}

double *channel_strengths(const Channel *channel, Pairing pairing, Arena *arena) {
    double *all = arena_allocate(arena, pairing.word_count * pairing.symbol_count, sizeof *all);
    for (size_t word = 0; word < pairing.word_count; word++) {
        const Cause *causes = causes_of(channel, pairing, word, arena);
        for (size_t s = 0; s < pairing.symbol_count; s++)
            all[word * pairing.symbol_count + s] = strength(causes, s);
    }
    return all;
}

double channel_word_score(double total, size_t symbols) {
    return log(total / (double)(symbols + EMPTY_SYMBOLS));
}

double channel_score(const Channel *channel, Pairing pairing, Arena *scratch) {
    double score = 0;
    for (size_t word = 0; word < pairing.word_count; word++)
        score += channel_word_score(
            total_strength(causes_of(channel, pairing, word, scratch), pairing.symbol_count),
            pairing.symbol_count - 1);
    return score;
}

// Every pair that meets in an example. A word from nothing has its frequency, which stays fixed.
static void list_pairs(Channel *channel, const Pairing *pairings, size_t count) {
    double words = 0;
    channel->count = 0;
    for (const Pairing *pairing = pairings; pairing < pairings + count; pairing++)
        for (size_t word = 0; word < pairing->word_count; word++, words++)
            for (size_t s = 0; s < pairing->symbol_count; s++)
                PUSH(channel, (Translation){(uint32_t)pairing->words[word],
                                            (uint32_t)pairing->symbols[s], 1});
    qsort(channel->items, channel->count, sizeof(Translation), in_order);
    size_t kept = 0;
    for (size_t i = 0; i < channel->count; i++) {
        if (kept && in_order(&channel->items[kept - 1], &channel->items[i]) == 0)
            channel->items[kept - 1].chance++;
        else
            channel->items[kept++] = channel->items[i];
    }
    channel->count = kept;
    for (Translation *pair = channel->items; pair < channel->items + kept; pair++)
        pair->chance = (float)(pair->symbol == NOTHING ? pair->chance / words : first_guess);
}

typedef struct {
    const Cause *causes;
    size_t count;
} Occurrence;

// Expectation and maximisation.
static void improve(Channel *channel, const Occurrence *words, size_t count) {
    size_t symbols = 0;
    for (size_t i = 0; i < channel->count; i++)
        symbols = max_size(symbols, channel->items[i].symbol + 1);
    double *expected = allocate(channel->count, sizeof *expected),
           *totals = allocate(symbols, sizeof *totals);
    for (const Occurrence *word = words; word < words + count; word++) {
        double total = total_strength(word->causes, word->count);
        for (size_t s = 1; s < word->count; s++) {
            double share = strength(word->causes, s) / total;
            expected[word->causes[s].learned - channel->items] += share;
            totals[word->causes[s].learned->symbol] += share;
        }
    }
    for (size_t i = 0; i < channel->count; i++)
        if (channel->items[i].symbol != NOTHING)
            channel->items[i].chance =
                (float)(expected[i] / (totals[channel->items[i].symbol] + unseen_count));
    free(expected);
    free(totals);
}

size_t channel_stride(size_t pairs) {
    return pairs / MOST_PAIRS + 1;
}

void channel_learn(Channel *channel, const Pairing *pairings, size_t count) {
    Arena arena = {};
    list_pairs(channel, pairings, count);
    LIST(Occurrence) words = {};
    for (const Pairing *pairing = pairings; pairing < pairings + count; pairing++)
        for (size_t word = 0; word < pairing->word_count; word++)
            PUSH(&words,
                 (Occurrence){causes_of(channel, *pairing, word, &arena), pairing->symbol_count});
    for (size_t round = 0; round < ROUNDS; round++)
        improve(channel, words.items, words.count);

    size_t kept = 0;
    for (size_t i = 0; i < channel->count; i++)
        if (channel->items[i].symbol == NOTHING || channel->items[i].chance >= negligible)
            channel->items[kept++] = channel->items[i];
    channel->count = kept;
    free(words.items);
    arena_free(&arena);
}

Value channel_value(Record *owner, const Channel *channel) {
    Value array = value_array(owner, 3 * channel->count);
    for (size_t i = 0; i < channel->count; i++) {
        array.via.array.ptr[3 * i] = value_size(channel->items[i].word);
        array.via.array.ptr[3 * i + 1] = value_size(channel->items[i].symbol);
        array.via.array.ptr[3 * i + 2] = value_number(channel->items[i].chance);
    }
    return array;
}

void channel_read(Channel *channel, Record *owner, const Value *array) {
    for (size_t i = 0; i + 3 <= array->via.array.size; i += 3) {
        double numbers[3];
        for (size_t k = 0; k < 3; k++) {
            numbers[k] = value_as_number(owner, &array->via.array.ptr[i + k], "channel");
            if (!(numbers[k] >= 0 && numbers[k] <= (k < 2 ? UINT32_MAX : 1)))
                fail_at(owner->place, "the model is damaged: 'channel' has a number out of range");
        }
        PUSH(channel, (Translation){(uint32_t)numbers[0], (uint32_t)numbers[1], (float)numbers[2]});
    }
}
