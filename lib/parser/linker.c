#include "parser/linker.h"

#include "parser/copying.h"

struct Linker {
    const Model *model;
    WordCache *cache;
    const bool *shared;
    Tokens *own;     // for each domain, what else it is offered; made on first use
    uint32_t *named; // for each symbol, the words of its name that the question has
    LIST(Link) links;
    LIST(Term) terms;
    Arena arena;
};

Linker *linker_new(const Model *model) {
    Linker *linker = allocate(1, sizeof *linker);
    *linker = (Linker){.model = model, .cache = word_cache_new(model)};
    linker->own = arena_zeroed(&linker->arena, model->domains.symbols.count + 1, sizeof(Tokens));
    linker->shared = shared_symbols(&model->domains, &model->vocabulary, &linker->arena);
    linker->named = arena_zeroed(&linker->arena, vocabulary_size(&model->vocabulary, SYMBOLS),
                                 sizeof(uint32_t));
    return linker;
}

void linker_free(Linker *linker) {
    word_cache_free(linker->cache);
    free(linker->links.items);
    free(linker->terms.items);
    arena_free(&linker->arena);
    free(linker);
}

static Terms take_terms(Linking *question) {
    Linker *linker = question->linker;
    Terms terms = {
        arena_duplicate(question->arena, linker->terms.items, linker->terms.count, sizeof(Term)),
        linker->terms.count};
    linker->terms.count = 0;
    return terms;
}

static bool has_identical(const Word *word) {
    for (size_t m = 0; m < word->match_count; m++)
        if (word->matches[m].is_identical)
            return true;
    return false;
}

static void find_links(Linking *question) {
    Linker *linker = question->linker;
    const Spelling *spellings = linker->model->inventory.spellings;
    for (size_t at = 1; at <= question->count; at++)
        for (size_t m = 0; m < question->words[at]->match_count; m++)
            linker->named[question->words[at]->matches[m].symbol] |=
                question->words[at]->matches[m].name_words;
    linker->links.count = 0;
    for (size_t at = 1; at <= question->count; at++) {
        const Word *word = question->words[at];
        if (question->copies[at] && word->own_row && !has_identical(word) && !question->is_new[at])
            PUSH(&linker->links, (Link){at, question->copies[at], {[FAMILIAR] = -1}});
        else if (question->copies[at])
            PUSH(&linker->links, (Link){at,
                                        question->copies[at],
                                        {[SAME_STEM] = 1, [NAME_SHARE] = 1, [IDENTICAL] = 1}});
        for (const Match *match = word->matches; match < word->matches + word->match_count;
             match++) {
            if (!question->offered[match->symbol])
                continue;
            float share = match->name_words
                              ? (float)__builtin_popcount(linker->named[match->symbol]) /
                                    (float)spellings[match->symbol].name.count
                              : 0;
            PUSH(&linker->links, (Link){at,
                                        match->symbol,
                                        {[SAME_STEM] = match->name_words != 0,
                                         [NAME_SHARE] = share,
                                         [IDENTICAL] = match->is_identical,
                                         [SIMILAR] = match->similarity,
                                         [IN_CONTEXT] = match->is_in_context}});
        }
    }
    for (size_t at = 1; at <= question->count; at++)
        for (size_t m = 0; m < question->words[at]->match_count; m++)
            linker->named[question->words[at]->matches[m].symbol] = 0;
}

// Each word takes in the mean of the symbols whose whole name it helps to spell.
static Terms named_symbols(Linking *question, Choices choices) {
    Linker *linker = question->linker;
    for (size_t i = 0, first = 0; i < choices.link_count; i++) {
        const Link *link = &choices.links[i];
        if (link->choice < question->symbols && link->evidence[NAME_SHARE] == 1)
            PUSH(&linker->terms, (Term){link->position, link->choice, 0});
        if (i + 1 < choices.link_count && link[1].position == link->position)
            continue;
        for (size_t t = first; t < linker->terms.count; t++)
            linker->terms.items[t].weight = 1 / (float)(linker->terms.count - first);
        first = linker->terms.count;
    }
    return take_terms(question);
}

static void add_link_rows(Linking *question, Choices choices) {
    Linker *linker = question->linker;
    size_t linked = vocabulary_id(&linker->model->vocabulary, WORDS, LINKED_ROW);
    size_t named = vocabulary_id(&linker->model->vocabulary, WORDS, NAMED_ROW);
    float *shares = arena_zeroed(question->arena, question->count + 2, sizeof *shares);
    for (const Link *link = choices.links; link < choices.links + choices.link_count; link++)
        if (link->choice < question->symbols && link->evidence[NAME_SHARE] > shares[link->position])
            shares[link->position] = link->evidence[NAME_SHARE];
    for (size_t at = 1; at <= question->count; at++)
        if (shares[at] > 0)
            PUSH(&linker->terms, (Term){at, shares[at] == 1 ? named : linked, 1});
}

static void add_word_rows(Linking *question, const Noise *noise) {
    Linker *linker = question->linker;
    double dropout = linker->model->settings.word_dropout;
    PUSH(&linker->terms, (Term){0, TOKEN_END, 1});
    for (size_t at = 1; at <= question->count; at++) {
        const Word *word = question->words[at];
        bool is_unknown =
            question->is_new[at] || (noise && dropout > 0 && random_unit(noise->random) < dropout);
        PUSH(&linker->terms, (Term){at, is_unknown ? TOKEN_UNKNOWN : word->main_row, 1});
        if (word->own_row && !is_unknown)
            PUSH(&linker->terms, (Term){at, word->own_row, 0.5F});
        if (word->shape_row)
            PUSH(&linker->terms, (Term){at, word->shape_row, 0.5F});
    }
    PUSH(&linker->terms, (Term){question->count + 1, TOKEN_START, 1});
}

static bool *offered_symbols(Linker *linker, size_t domain, Arena *arena) {
    const Model *model = linker->model;
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    bool *offered = arena_duplicate(arena, linker->shared, symbols, sizeof(bool));
    Tokens *own = &linker->own[domain];
    for (size_t i = 0; i < own->count; i++)
        offered[own->ids[i]] = true;
    if (own->ids)
        return offered;
    offer_own_symbols(&model->domains, domain, &model->vocabulary, offered);
    offer_frames(model, offered);
    SizeList ids = {};
    for (size_t id = 0; id < symbols; id++)
        if (offered[id] && !linker->shared[id])
            PUSH(&ids, id);
    *own =
        (Tokens){arena_duplicate(&linker->arena, ids.items, ids.count, sizeof(size_t)), ids.count};
    free(ids.items);
    return offered;
}

static void link_question(Linking *question, Item item, const Noise *noise, Example *example) {
    Linker *linker = question->linker;
    Arena *arena = question->arena;
    question->offered = offered_symbols(linker, item.domain, arena);
    example->form = choose_copies(question, item, noise);
    find_links(question);
    example->choices =
        (Choices){question->offered,
                  arena_duplicate(arena, linker->links.items, linker->links.count, sizeof(Link)),
                  linker->links.count};
    example->symbols = named_symbols(question, example->choices);
    add_link_rows(question, example->choices);
}

static void list_words(const Linking *question, Example *example) {
    Arena *arena = question->arena;
    const float **vectors = arena_zeroed(arena, example->positions, sizeof *vectors);
    size_t *rows = arena_zeroed(arena, example->positions, sizeof *rows);
    for (size_t at = 1; at <= question->count; at++) {
        const float *vector = question->words[at]->vector;
        // A frozen one is the cache's own, and the next question may trim that.
        vectors[at] =
            has_frozen_vectors(question->model)
                ? arena_duplicate(arena, vector, question->model->vectors.size, sizeof *vector)
                : vector;
        rows[at] = question->words[at]->main_row;
    }
    example->rows = rows;
    example->vectors = vectors;
}

// The coarse stage plays up the words that are not about the domain, and the fine one those that
// are.
static const float *focus_of(const Settings *settings, Item item, Arena *arena) {
    float factor = (float)stage_relevance(settings),
          *focus = arena_allocate(arena, item.words.count + 2, sizeof *focus);
    for (size_t at = 0; at < item.words.count + 2; at++)
        focus[at] = settings->stage == COARSE ? factor : 1;
    for (size_t i = 0; i < item.relevant.count; i++) {
        if (item.relevant.items[i] >= item.words.count)
            fail_at(item.place, "`relevant` is past the question's end; run `relevance` after any "
                                "tool that changes questions");
        focus[item.relevant.items[i] + 1] = settings->stage == COARSE ? 1 : factor;
    }
    return focus;
}

static Linking start_linking(Linker *linker, Item item, Example *example, Arena *arena) {
    const Model *model = linker->model;
    *example = (Example){.positions = item.words.count + 2};
    Linking question = {linker,
                        model,
                        arena,
                        arena_zeroed(arena, example->positions, sizeof(Word *)),
                        item.words.count,
                        vocabulary_size(&model->vocabulary, SYMBOLS),
                        .is_new = arena_zeroed(arena, example->positions, sizeof(bool)),
                        .form = arena_allocate(arena, item.symbols.count, sizeof(size_t))};
    word_cache_trim(linker->cache);
    for (size_t i = 0; i < item.words.count; i++)
        question.words[i + 1] = word_cache_get(linker->cache, item.words.items[i]);
    for (size_t i = 0; i < item.symbols.count; i++)
        question.form[i] = vocabulary_id(&model->vocabulary, SYMBOLS, item.symbols.items[i]);
    example->form = (Tokens){question.form, item.symbols.count};
    if (model->settings.linking || model->vectors.size)
        list_words(&question, example);
    return question;
}

Example number_item(Linker *linker, Item item, Arena *arena) {
    Example example;
    start_linking(linker, item, &example, arena);
    return example;
}

Example link_item(Linker *linker, Item item, const Noise *noise, Arena *arena) {
    const Model *model = linker->model;
    Example example;
    Linking question = start_linking(linker, item, &example, arena);
    if (model->settings.linking)
        link_question(&question, item, noise, &example);
    if (stage_relevance(&model->settings) > 0)
        example.focus = focus_of(&model->settings, item, arena);
    if (model->settings.stage == FINE && item.sketch)
        example.outline = guide_outline(&model->guide, &model->vocabulary, item.sketch, arena);
    add_word_rows(&question, noise);
    example.words = take_terms(&question);
    return example;
}
