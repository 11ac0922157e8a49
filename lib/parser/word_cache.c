#include "parser/word_cache.h"

#include <math.h>

#include "text/numbers.h"
#include "text/stems.h"

enum { MOST_BYTES = 64 << 20 };

static constexpr float unrelated = 0.35F; // a cosine that any two words may have

struct WordCache {
    const Model *model;
    Stemmer *stemmer;
    Names typed;
    LIST(Word *) words;
    LIST(Match) matches;
    size_t *places; // of each symbol in `matches`, if it is there
};

WordCache *word_cache_new(const Model *model) {
    WordCache *cache = allocate(1, sizeof *cache);
    *cache = (WordCache){
        .model = model,
        .stemmer = stemmer_new(),
        .places = allocate(vocabulary_size(&model->vocabulary, SYMBOLS), sizeof(size_t))};
    return cache;
}

void word_cache_free(WordCache *cache) {
    stemmer_free(cache->stemmer);
    names_free(&cache->typed);
    free(cache->words.items);
    free(cache->matches.items);
    free(cache->places);
    free(cache);
}

void word_cache_trim(WordCache *cache) {
    if (cache->typed.arena.capacity < MOST_BYTES)
        return;
    names_free(&cache->typed);
    cache->words.count = 0;
}

static Match *match_for(WordCache *cache, size_t symbol) {
    size_t *place = &cache->places[symbol];
    if (*place >= cache->matches.count || cache->matches.items[*place].symbol != symbol) {
        *place = cache->matches.count;
        PUSH(&cache->matches, (Match){.symbol = symbol});
    }
    return &cache->matches.items[*place];
}

// By how much of both a common beginning covers (`len` and "length"), or by their vectors.
static float similarity(const Word *word, const char *stem, const NameWord *other,
                        size_t vector_size) {
    size_t common = 0;
    while (stem[common] && stem[common] == other->stem[common])
        common++;
    float by_spelling = 0;
    if (common >= SHORTEST_BEGINNING &&
        (common > SHORTEST_BEGINNING || !stem[common] || !other->stem[common]))
        by_spelling = 2 * (float)common / (float)(strlen(stem) + strlen(other->stem));
    if (!word->vector || !other->vector)
        return by_spelling;
    float cosine = kernels()->dot(word->vector, other->vector, vector_size);
    return fmaxf(by_spelling, (cosine - unrelated) / (1 - unrelated));
}

// "$20" stands for 20, unless it is a symbol itself.
static const char *as_symbol(const Inventory *inventory, const char *word, Arena *arena) {
    return names_find(&inventory->plain_words, word) == NO_NAME ? plain_number(arena, word) : word;
}

static void match_uses(WordCache *cache, const NameWord *other, bool is_same, float similar) {
    for (size_t u = 0; similar > 0 && u < other->uses.count; u++) {
        Use use = other->uses.items[u];
        if (use.word == NO_NAME && !is_same)
            continue;
        Match *match = match_for(cache, use.symbol);
        match->is_in_context |= use.word == NO_NAME;
        if (use.word != NO_NAME)
            match->similarity = fmaxf(match->similarity, similar);
        if (use.word != NO_NAME && is_same)
            match->name_words |= 1U << use.word;
    }
}

// Only a vector can be like a word that begins otherwise.
static void find_matches(WordCache *cache, Word *word, const char *stem, Arena *arena) {
    const Model *model = cache->model;
    const Inventory *inventory = &model->inventory;
    size_t own = names_find(&inventory->stems, stem);
    const char *beginning = strpbrk(stem, "0123456789") ? "" : stem; // a number is not shortened
    SizeList alike =
        *beginning ? stems_begun_alike(inventory, stem) : (SizeList){&own, own != NO_NAME, 0};
    cache->matches.count = 0;
    for (size_t k = 0; k < (word->vector ? inventory->words.count : alike.count); k++) {
        size_t i = word->vector ? k : alike.items[k];
        const NameWord *other = &inventory->words.items[i];
        match_uses(cache, other, i == own,
                   i == own ? 1 : similarity(word, beginning, other, model->vectors.size));
    }
    size_t spelling = names_find(&inventory->plain_words, as_symbol(inventory, word->plain, arena));
    for (size_t id = spelling == NO_NAME ? 0 : inventory->last_spelt.items[spelling]; id;
         id = inventory->also_spelt[id])
        match_for(cache, id)->is_identical = true;
    word->match_count = cache->matches.count;
    Match *matches = arena_allocate(arena, word->match_count, sizeof *matches);
    for (size_t i = 0; i < word->match_count; i++)
        matches[i] = cache->matches.items[i];
    word->matches = matches;
}

static size_t optional_row(const Model *model, const char *name) {
    size_t row = name ? vocabulary_id(&model->vocabulary, WORDS, name) : TOKEN_UNKNOWN;
    return row == TOKEN_UNKNOWN ? 0 : row;
}

// Scaled up to about the length that GloVe's have. A word without one gets its own fixed noise.
static const float *frozen_vector(const Vectors *vectors, const char *word, Arena *arena) {
    const float *known = vector_of(vectors, word), element = 1.0F / 3; // its root mean square
    float *vector = arena_allocate(arena, vectors->size, sizeof *vector);
    Random random = random_for(0, word);
    for (size_t i = 0; i < vectors->size; i++)
        vector[i] = known ? known[i] * element * sqrtf((float)vectors->size)
                          : (random_next(&random) & 1 ? element : -element);
    return vector;
}

static Word *read_word(WordCache *cache, const char *typed) {
    const Model *model = cache->model;
    Arena *arena = &cache->typed.arena;
    Word *word = arena_zeroed(arena, 1, sizeof *word);
    const char *folded = folded_word(arena, typed);
    if (!model->settings.linking) {
        word->vector = has_frozen_vectors(model) ? frozen_vector(&model->vectors, folded, arena)
                                                 : vector_of(&model->vectors, folded);
        word->main_row = vocabulary_id(&model->vocabulary, WORDS, folded);
        return word;
    }
    const char *unaccented = without_accents(arena, folded),
               *stem =
                   word_stem(cache->stemmer, arena, as_symbol(&model->inventory, folded, arena));
    word->plain = without_possessive(arena, unaccented);
    word->main_row = vocabulary_id(&model->vocabulary, WORDS, stem_row(arena, stem));
    word->own_row = optional_row(model, unaccented);
    word->shape_row = optional_row(
        model, strpbrk(folded, "0123456789") ? DIGITS_ROW : ending_row(arena, unaccented));
    word->vector = vector_of(&model->vectors, folded);
    if (!word->vector)
        word->vector = vector_of(&model->vectors, word->plain);
    find_matches(cache, word, stem, arena);
    return word;
}

const Word *word_cache_get(WordCache *cache, const char *typed) {
    size_t number = names_add(&cache->typed, typed);
    if (number == cache->words.count)
        PUSH(&cache->words, read_word(cache, cache->typed.list.items[number]));
    return cache->words.items[number];
}
