#include "parser/relevance.h"

#include <math.h>

#include "math/kernels.h"

static const float **keyword_vectors(Nearness *known, const Names *keywords, size_t domain,
                                     const Vectors *vectors) {
    while (known->keywords.count <= domain)
        PUSH(&known->keywords, nullptr);
    const float ***own = &known->keywords.items[domain];
    if (!*own) {
        *own = arena_allocate(&known->pairs.arena, keywords->list.count, sizeof(float *));
        for (size_t i = 0; i < keywords->list.count; i++)
            (*own)[i] = vector_of(vectors, keywords->list.items[i]);
    }
    return *own;
}

static float nearness(Nearness *known, const Relevance *relevance, const Vectors *vectors,
                      size_t domain, const char *word) {
    const float *own = vector_of(vectors, word);
    if (!own)
        return -INFINITY;
    buffer_clear(&known->key);
    buffer_add_text(&known->key, relevance->keywords.names.list.items[domain]);
    buffer_add_token(&known->key, word);
    size_t pair = names_add(&known->pairs, known->key.text);
    if (pair < known->cosines.count)
        return known->cosines.items[pair];
    const Names *keywords = &relevance->keywords.symbols.items[domain];
    const float **others = keyword_vectors(known, keywords, domain, vectors);
    float best = -INFINITY;
    for (size_t i = 0; i < keywords->list.count; i++) {
        float cosine = others[i] ? kernels()->dot(own, others[i], vectors->size) : best;
        best = cosine > best ? cosine : best;
    }
    PUSH(&known->cosines, best);
    return best;
}

Positions relevant_words(Nearness *known, const Relevance *relevance, const Vectors *vectors,
                         const char *domain, Texts words, Arena *arena) {
    size_t number = names_find(&relevance->keywords.names, domain);
    size_t *order = arena_allocate(arena, words.count, sizeof *order);
    float *cosines = arena_allocate(arena, words.count, sizeof *cosines);
    if (number == NO_NAME)
        return (Positions){order, 0};
    for (size_t i = 0; i < words.count; i++) {
        cosines[i] =
            nearness(known, relevance, vectors, number, folded_word(arena, words.items[i]));
        size_t place = i;
        for (; place && cosines[order[place - 1]] <= cosines[i]; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return (Positions){order, min_size(words.count, relevance->count)};
}

void nearness_free(Nearness *known) {
    names_free(&known->pairs);
    free(known->cosines.items);
    free(known->keywords.items);
    buffer_free(&known->key);
}

void relevance_extend(Relevance *to, const Relevance *from) {
    for (size_t d = 0; d < from->keywords.symbols.count; d++) {
        const char *domain = from->keywords.names.list.items[d];
        const TextList *words = &from->keywords.symbols.items[d].list;
        bool is_new = names_find(&to->keywords.names, domain) == NO_NAME;
        for (size_t i = 0; is_new && i < words->count; i++)
            domains_add(&to->keywords, domain, words->items[i]);
    }
    to->count = to->count ? to->count : from->count;
}

void relevance_describe(Record *record, const Relevance *relevance) {
    if (!relevance->count)
        return;
    record_set(record, "keywords", domains_value(record, &relevance->keywords));
    record_set(record, "relevant_count", value_size(relevance->count));
}

void relevance_read(Relevance *relevance, Record *record) {
    if (!record_get(record, "keywords"))
        return;
    domains_read_map(&relevance->keywords, record, "keywords");
    relevance->count = record_need_size(record, "relevant_count");
}
