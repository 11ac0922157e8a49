#include "link/recombine.h"

#include "base/options.h"
#include "link/symbols.h"
#include "text/stems.h"

enum { LONGEST_NAME = 6 };

// Words, and the symbols that they name.
typedef struct {
    Texts words, symbols;
} Filler;

typedef struct {
    size_t word; // where the words start; the symbols may come several times
    Filler filler;
    size_t kind;
} Site;

typedef LIST(Filler) Fillers;

struct Recombiner {
    const Corpus *corpus;
    LIST(Site) sites;
    SizeList first_sites; // for each item, and one after the last
    Names kinds, pairs;
    LIST(Fillers) fillers; // for each kind
};

// By number in the corpus's spellings.
typedef struct {
    Recombiner *recombiner;
    Spelling *spellings;
    const char **stems;
    Texts *name_stems;
    TextList asked;      // the stems of one item's words
    Governors governors; // and its walk
    Arena arena;
    Buffer key;
} Finder;

static size_t number_of(const Finder *finder, const char *text) {
    return names_find(&finder->recombiner->corpus->spellings, text);
}

// The stems of a symbol's name.
static Texts name_of(const Finder *finder, const char *symbol) {
    return finder->name_stems[number_of(finder, symbol)];
}

// How many words from `word` on spell this name; 0 if they do not.
static size_t spelt_length(const Finder *finder, size_t word, Texts name) {
    if (word + name.count > finder->asked.count)
        return 0;
    for (size_t i = 0; i < name.count; i++)
        if (strcmp(name.items[i], finder->asked.items[word + i]) != 0)
            return 0;
    return name.count;
}

static bool is_word(const Finder *finder, const char *symbol) {
    return finder->spellings[number_of(finder, symbol)].is_word;
}

// The longest run of symbols from `first` that the question spells, and does so just once.
static Site site_at(const Finder *finder, Item item, size_t first) {
    Texts names[LONGEST_NAME] = {name_of(finder, item.symbols.items[first])};
    size_t most = 1;
    for (; most < LONGEST_NAME && first + most < item.symbols.count &&
           is_word(finder, item.symbols.items[first]) &&
           is_word(finder, item.symbols.items[first + most]);
         most++)
        names[most] = name_of(finder, item.symbols.items[first + most]);
    Site best = {};
    bool is_tied = false;
    for (size_t word = 0; names->count && word < item.words.count; word++) {
        size_t words = 0, symbols = 0;
        for (size_t length;
             symbols < most && (length = spelt_length(finder, word + words, names[symbols]));
             symbols++)
            words += length;
        is_tied = symbols == best.filler.symbols.count ||
                  (is_tied && symbols < best.filler.symbols.count);
        if (symbols > best.filler.symbols.count)
            best = (Site){
                word, {{item.words.items + word, words}, {item.symbols.items + first, symbols}}, 0};
    }
    return is_tied ? (Site){} : best;
}

// Its kind is its domain and what it is an argument of: in flat forms, such as SQL, the nearest
// word before it. Only plain values have one: swapping predicates or qualified names lowers
// accuracy.
static const char *kind_of(Finder *finder, Item item, size_t first, Position at) {
    const Spelling *spelling = &finder->spellings[number_of(finder, item.symbols.items[first])];
    const Names *spellings = &finder->recombiner->corpus->spellings;
    bool in_string = is_in_string(at);
    Position list = in_string ? *at.outer : at;
    bool has_head =
        !is_sql_query(item.symbols) && list.outer && finder->spellings[list.parent].name.count;
    if (!spelling->is_word || spelling->is_qualified || (!in_string && !has_head))
        return nullptr;
    const char *sign = first > in_string ? item.symbols.items[first - in_string - 1] : "";
    has_head &= !is_one_of("=|:", sign); // not for a named argument
    const char *governor =
        has_head
            ? spellings->list.items[list.parent]
            : next_governor(&finder->governors, (Texts){item.symbols.items, first}, &finder->arena);
    buffer_clear(&finder->key);
    buffer_format(&finder->key, "%zu\n%s\n%zu\n%d", item.domain, governor,
                  has_head ? list.argument : 0, in_string);
    return finder->key.text;
}

static void add_filler(Finder *finder, Site *site, const char *kind) {
    Recombiner *recombiner = finder->recombiner;
    site->kind = names_add(&recombiner->kinds, kind);
    if (site->kind == recombiner->fillers.count)
        PUSH(&recombiner->fillers, (Fillers){});
    for (size_t i = 0; i < site->filler.words.count; i++)
        buffer_add_token(&finder->key, site->filler.words.items[i]);
    for (size_t i = 0; i < site->filler.symbols.count; i++)
        buffer_add_token(&finder->key, site->filler.symbols.items[i]);
    size_t known = recombiner->pairs.list.count;
    if (names_add(&recombiner->pairs, finder->key.text) == known)
        PUSH(&recombiner->fillers.items[site->kind], site->filler);
}

static bool overlaps_earlier(const Recombiner *recombiner, Site site) {
    for (size_t i = recombiner->first_sites.items[recombiner->first_sites.count - 1];
         i < recombiner->sites.count; i++) {
        Site other = recombiner->sites.items[i];
        if (site.word < other.word + other.filler.words.count &&
            other.word < site.word + site.filler.words.count)
            return true;
    }
    return false;
}

static void find_sites(Finder *finder, Item item) {
    Recombiner *recombiner = finder->recombiner;
    Position at = {};
    Arena positions = {};
    finder->asked.count = 0;
    finder->governors = (Governors){};
    for (size_t i = 0; i < item.words.count; i++)
        PUSH(&finder->asked, finder->stems[number_of(finder, item.words.items[i])]);
    for (size_t i = 0, next = 0; i < item.symbols.count; i++) {
        Site site = i < next ? (Site){} : site_at(finder, item, i);
        size_t end = i + site.filler.symbols.count;
        // Part of a string is not a name.
        bool is_partial =
            is_in_string(at) &&
            (at.argument || (end < item.symbols.count && is_word(finder, item.symbols.items[end])));
        const char *kind = end > i && !is_partial ? kind_of(finder, item, i, at) : nullptr;
        if (kind && !overlaps_earlier(recombiner, site)) {
            add_filler(finder, &site, kind);
            PUSH(&recombiner->sites, site);
        }
        next = max_size(next, end);
        size_t number = number_of(finder, item.symbols.items[i]);
        at = position_after(at, &finder->spellings[number], number, &positions);
    }
    arena_free(&positions);
}

Recombiner *recombiner_new(const Corpus *corpus) {
    Recombiner *recombiner = allocate(1, sizeof *recombiner);
    recombiner->corpus = corpus;
    const TextList *texts = &corpus->spellings.list;
    Finder finder = {.recombiner = recombiner};
    Arena *arena = &finder.arena;
    finder.spellings = arena_allocate(arena, texts->count, sizeof(Spelling));
    finder.stems = arena_allocate(arena, texts->count, sizeof(char *));
    finder.name_stems = arena_allocate(arena, texts->count, sizeof(Texts));
    Stemmer *stemmer = stemmer_new();
    for (size_t i = 0; i < texts->count; i++) {
        finder.stems[i] = word_stem(stemmer, arena, folded_word(arena, texts->items[i]));
        finder.spellings[i] = read_spelling(arena, texts->items[i]);
        Texts name = finder.spellings[i].name;
        finder.name_stems[i] =
            (Texts){arena_allocate(arena, name.count, sizeof(char *)), name.count};
        for (size_t w = 0; w < name.count; w++)
            finder.name_stems[i].items[w] = word_stem(stemmer, arena, name.items[w]);
    }
    stemmer_free(stemmer);
    for (size_t i = 0; i <= corpus->items.count; i++) {
        PUSH(&recombiner->first_sites, recombiner->sites.count);
        if (i < corpus->items.count)
            find_sites(&finder, corpus->items.items[i]);
    }
    arena_free(arena);
    buffer_free(&finder.key);
    free(finder.asked.items);
    return recombiner;
}

// Spellings are kept once, so equal texts are equal pointers.
static bool stands_at(Texts texts, size_t at, Texts run) {
    return at + run.count <= texts.count && texts.items[at] == run.items[0] &&
           memcmp(texts.items + at, run.items, run.count * sizeof(char *)) == 0;
}

static bool contains(Texts texts, Texts run) {
    for (size_t at = 0; at < texts.count; at++)
        if (stands_at(texts, at, run))
            return true;
    return false;
}

static Texts replaced(Texts texts, Texts old, Texts new, Arena *arena) {
    Texts result = {arena_allocate(arena, texts.count * new.count, sizeof(char *)), 0};
    for (size_t at = 0; at < texts.count;) {
        bool swaps = stands_at(texts, at, old);
        Texts part = swaps ? new : (Texts){texts.items + at, 1};
        memcpy(result.items + result.count, part.items, part.count * sizeof(char *));
        result.count += part.count;
        at += swaps ? old.count : 1;
    }
    return result;
}

Item recombine(const Recombiner *recombiner, size_t item, double chance, Random *random,
               Arena *arena) {
    Item result = recombiner->corpus->items.items[item];
    Arena turns[2] = {}; // only the last version is kept
    size_t swaps = 0;
    for (size_t i = recombiner->first_sites.items[item];
         i < recombiner->first_sites.items[item + 1]; i++) {
        Filler old = recombiner->sites.items[i].filler;
        const Fillers *fillers = &recombiner->fillers.items[recombiner->sites.items[i].kind];
        Filler new = fillers->items[random_below(random, fillers->count)];
        if (random_unit(random) >= chance || contains(result.symbols, new.symbols) ||
            contains(result.words, new.words))
            continue;
        Arena *turn = &turns[swaps++ % 2];
        arena_reset(turn);
        result.words = replaced(result.words, old.words, new.words, turn);
        result.symbols = replaced(result.symbols, old.symbols, new.symbols, turn);
    }
    if (swaps) {
        result.words.items =
            arena_duplicate(arena, result.words.items, result.words.count, sizeof(char *));
        result.symbols.items =
            arena_duplicate(arena, result.symbols.items, result.symbols.count, sizeof(char *));
    }
    arena_free(&turns[0]);
    arena_free(&turns[1]);
    return result;
}

void recombiner_free(Recombiner *recombiner) {
    if (!recombiner)
        return;
    for (size_t i = 0; i < recombiner->fillers.count; i++)
        free(recombiner->fillers.items[i].items);
    free(recombiner->fillers.items);
    free(recombiner->sites.items);
    free(recombiner->first_sites.items);
    names_free(&recombiner->kinds);
    names_free(&recombiner->pairs);
    free(recombiner);
}
