#include "parser/channel.h"

#include <math.h>

#include "parser/vocabulary.h"

enum { ROUNDS = 6, EMPTY_SYMBOLS = 2 };

// Part of a symbol's words are taken to be its name, whatever the examples show.
static const double name_share = 0.3;
static const double first_guess = 0.01, unseen_count = 0.5, negligible = 0.002, rarest_word = 1e-4;

static int in_order(const void *a, const void *b) {
    const Translation *x = a, *y = b;
    return x->word != y->word ? (x->word > y->word) - (x->word < y->word)
                              : (x->symbol > y->symbol) - (x->symbol < y->symbol);
}

static Translation *find(const Channel *channel, size_t word, size_t symbol) {
    Translation key = {(uint32_t)word, (uint32_t)symbol, 0};
    return channel->count ? bsearch(&key, channel->items, channel->count, sizeof key, in_order)
                          : NULL;
}

// TOKEN_START, then each copy and each symbol with a name, once.
static Tokens sources_of(SymbolNames names, Tokens form, Arena *arena) {
    size_t *ids = arena_allocate(arena, form.count + 1, sizeof *ids), count = 1;
    ids[0] = TOKEN_START;
    for (size_t i = 0; i < form.count; i++) {
        size_t seen = 0;
        while (seen < count && ids[seen] != form.ids[i])
            seen++;
        if (seen == count &&
            (form.ids[i] >= names.symbols || names.spellings[form.ids[i]].name.count))
            ids[count++] = form.ids[i];
    }
    return (Tokens){ids, count};
}

// One word's sources, with how much each would explain it.
typedef struct {
    const Translation *learned; // may be NULL
    double by_name;
} Cause;

static void find_causes(Cause *causes, const Channel *channel, SymbolNames names,
                        const Example *question, size_t position, Tokens sources) {
    for (size_t s = 0; s < sources.count; s++)
        causes[s] = (Cause){sources.ids[s] < names.symbols
                                ? find(channel, question->rows[position], sources.ids[s])
                                : NULL,
                            0};
    for (size_t i = 0; i < question->choices.link_count; i++) {
        const Link *link = &question->choices.links[i];
        for (size_t s = 1;
             link->position == position && link->evidence[SAME_STEM] > 0 && s < sources.count; s++)
            if (sources.ids[s] == link->choice)
                causes[s].by_name =
                    name_share / (link->choice < names.symbols
                                      ? (double)names.spellings[link->choice].name.count
                                      : 1);
    }
}

static double strength(const Cause *causes, size_t which) {
    double chance = causes[which].learned ? causes[which].learned->chance : 0;
    return which ? (1 - name_share) * chance + causes[which].by_name
                 : EMPTY_SYMBOLS * (chance + rarest_word);
}

static double total_strength(const Cause *causes, size_t count) {
    double total = 0;
    for (size_t s = 0; s < count; s++)
        total += strength(causes, s);
    return total;
}

double channel_score(const Channel *channel, SymbolNames names, const Example *question,
                     Tokens form, Arena *scratch) {
    Tokens sources = sources_of(names, form, scratch);
    Cause *causes = arena_allocate(scratch, sources.count, sizeof *causes);
    double score = 0;
    for (size_t position = 1; position + 1 < question->positions; position++) {
        find_causes(causes, channel, names, question, position, sources);
        score += log(total_strength(causes, sources.count) /
                     (double)(sources.count - 1 + EMPTY_SYMBOLS));
    }
    return score;
}

// Every pair that meets in an example. A word from nothing has its frequency, which stays fixed.
static void list_pairs(Channel *channel, const Example *examples, const Tokens *sources,
                       size_t count) {
    double words = 0;
    channel->count = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t position = 1; position + 1 < examples[i].positions; position++, words++)
            for (size_t s = 0; s < sources[i].count; s++)
                PUSH(channel, (Translation){(uint32_t)examples[i].rows[position],
                                            (uint32_t)sources[i].ids[s], 1});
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
        pair->chance = (float)(pair->symbol == TOKEN_START ? pair->chance / words : first_guess);
}

typedef struct {
    const Cause *causes;
    size_t count;
} Occurrence;

// Expectation and maximisation.
static void improve(Channel *channel, size_t symbols, const Occurrence *words, size_t count) {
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
        if (channel->items[i].symbol != TOKEN_START)
            channel->items[i].chance =
                (float)(expected[i] / (totals[channel->items[i].symbol] + unseen_count));
    free(expected);
    free(totals);
}

void channel_learn(Channel *channel, SymbolNames names, const Example *examples, size_t count) {
    Arena arena = {0};
    Tokens *sources = arena_allocate(&arena, count, sizeof *sources);
    for (size_t i = 0; i < count; i++)
        sources[i] = sources_of(names, examples[i].form, &arena);
    list_pairs(channel, examples, sources, count);
    LIST(Occurrence) words = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t position = 1; position + 1 < examples[i].positions; position++) {
            Cause *causes = arena_allocate(&arena, sources[i].count, sizeof *causes);
            find_causes(causes, channel, names, &examples[i], position, sources[i]);
            PUSH(&words, (Occurrence){causes, sources[i].count});
        }
    }
    for (size_t round = 0; round < ROUNDS; round++)
        improve(channel, names.symbols, words.items, words.count);

    size_t kept = 0;
    for (size_t i = 0; i < channel->count; i++)
        if (channel->items[i].symbol == TOKEN_START || channel->items[i].chance >= negligible)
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
