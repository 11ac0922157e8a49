#include "parser/inventory.h"

#include "base/utf8.h"
#include "text/stems.h"

const char *stem_row(Arena *arena, const char *stem) {
    return arena_join(arena, "stem ", stem);
}

const char *ending_row(Arena *arena, const char *word) {
    size_t length = strlen(word);
    if (length < 5)
        return nullptr;
    const char *ending = word + length - 2;
    while ((*ending & 0xc0) == 0x80)
        ending--;
    return arena_join(arena, "ending ", ending);
}

static void add_stem_rows(Names *rows, Texts words, Stemmer *stemmer, Arena *arena) {
    for (size_t i = 0; i < words.count; i++)
        names_add(rows, stem_row(arena, word_stem(stemmer, arena, words.items[i])));
}

void add_linking_rows(Vocabulary *vocabulary, const Names *all_words) {
    Names rows = {};
    Arena arena = {};
    Stemmer *stemmer = stemmer_new();
    names_add(&rows, LINKED_ROW);
    names_add(&rows, NAMED_ROW);
    names_add(&rows, DIGITS_ROW);
    for (size_t i = 0; i < vocabulary->sides[WORDS].list.count; i++)
        names_add(&rows, without_accents(&arena, vocabulary->sides[WORDS].list.items[i]));
    add_stem_rows(&rows, (Texts){all_words->list.items, all_words->list.count}, stemmer, &arena);
    for (size_t i = 0; i < all_words->list.count; i++) {
        const char *ending = ending_row(&arena, without_accents(&arena, all_words->list.items[i]));
        if (ending)
            names_add(&rows, ending);
    }
    for (size_t i = 0; i < vocabulary->sides[SYMBOLS].list.count; i++) {
        Spelling spelling = read_spelling(&arena, vocabulary->sides[SYMBOLS].list.items[i]);
        add_stem_rows(&rows, spelling.name, stemmer, &arena);
        add_stem_rows(&rows, spelling.context, stemmer, &arena);
    }
    names_free(&vocabulary->sides[WORDS]);
    vocabulary->sides[WORDS] = rows;
    stemmer_free(stemmer);
    arena_free(&arena);
}

typedef struct {
    Inventory *inventory;
    const Vocabulary *vocabulary;
    const Vectors *vectors;
    Stemmer *stemmer;
} Builder;

typedef struct {
    char text[SHORTEST_BEGINNING + 1];
} Beginning;

static Beginning beginning_of(const char *stem) {
    Beginning beginning = {};
    memcpy(beginning.text, stem, strnlen(stem, SHORTEST_BEGINNING));
    return beginning;
}

SizeList stems_begun_alike(const Inventory *inventory, const char *stem) {
    size_t number = names_find(&inventory->beginnings, beginning_of(stem).text);
    return number == NO_NAME ? (SizeList){} : inventory->begun.items[number];
}

static void add_stem(Inventory *inventory, const char *stem) {
    size_t beginning = names_add(&inventory->beginnings, beginning_of(stem).text);
    if (beginning == inventory->begun.count)
        PUSH(&inventory->begun, (SizeList){});
    PUSH(&inventory->begun.items[beginning], inventory->words.count);
    PUSH(&inventory->words, (NameWord){.stem = stem});
}

static void add_words(const Builder *builder, size_t symbol, Texts words, bool is_name) {
    Inventory *inventory = builder->inventory;
    size_t size = builder->vectors->size;
    float share = (is_name ? 1.0F : 0.5F) / (float)max_size(words.count, 1);
    size_t *rows = arena_allocate(&inventory->arena, words.count, sizeof *rows);
    if (is_name)
        inventory->name_rows[symbol] = rows;
    for (size_t i = 0; i < words.count; i++) {
        const char *stem = word_stem(builder->stemmer, &inventory->arena, words.items[i]);
        const float *vector = is_name ? vector_of(builder->vectors, words.items[i]) : nullptr;
        size_t number = names_add(&inventory->stems, stem);
        if (number == inventory->words.count)
            add_stem(inventory, stem);
        NameWord *word = &inventory->words.items[number];
        word->vector = word->vector ? word->vector : vector;
        PUSH(&word->uses, (Use){symbol, is_name ? i : NO_NAME});
        rows[i] = vocabulary_id(builder->vocabulary, WORDS, stem_row(&inventory->arena, stem));
        PUSH(&inventory->terms, (Term){symbol, rows[i], share});
        if (vector)
            kernels()->add_scaled(inventory->vectors + symbol * size, vector, size, share);
    }
}

static void add_plain_word(Inventory *inventory, size_t symbol, const char *text) {
    Arena *arena = &inventory->arena;
    const char *folded = folded_word(arena, text);
    if (strlen(folded) < strlen(text) &&
        is_ascii(text, strlen(text))) // a copy would lack its punctuation
        return;
    size_t number = names_add(&inventory->plain_words, without_accents(arena, folded));
    if (number == inventory->last_spelt.count)
        PUSH(&inventory->last_spelt, 0);
    inventory->also_spelt[symbol] = inventory->last_spelt.items[number];
    inventory->last_spelt.items[number] = symbol;
}

void inventory_build(Inventory *inventory, const Vocabulary *vocabulary, const Vectors *vectors) {
    size_t symbols = vocabulary_size(vocabulary, SYMBOLS);
    Arena *arena = &inventory->arena;
    inventory->spellings = arena_zeroed(arena, symbols, sizeof(Spelling));
    for (size_t id = RESERVED_TOKENS; id < symbols; id++)
        inventory->spellings[id] = read_spelling(arena, vocabulary_token(vocabulary, SYMBOLS, id));
    if (!vectors)
        return;
    inventory->vectors = arena_zeroed(arena, symbols * vectors->size, sizeof(float));
    inventory->also_spelt = arena_zeroed(arena, symbols, sizeof(size_t));
    inventory->name_rows = arena_zeroed(arena, symbols, sizeof(size_t *));
    inventory->framings = framings_of(&vocabulary->sides[SYMBOLS], arena);
    Builder builder = {inventory, vocabulary, vectors, stemmer_new()};
    for (size_t id = RESERVED_TOKENS; id < symbols; id++) {
        add_words(&builder, id, inventory->spellings[id].name, true);
        add_words(&builder, id, inventory->spellings[id].context, false);
        if (inventory->spellings[id].is_word)
            add_plain_word(inventory, id, vocabulary_token(vocabulary, SYMBOLS, id));
    }
    stemmer_free(builder.stemmer);
}

void inventory_free(Inventory *inventory) {
    for (size_t i = 0; i < inventory->words.count; i++)
        free(inventory->words.items[i].uses.items);
    free(inventory->words.items);
    for (size_t i = 0; i < inventory->begun.count; i++)
        free(inventory->begun.items[i].items);
    free(inventory->begun.items);
    names_free(&inventory->beginnings);
    free(inventory->terms.items);
    free(inventory->last_spelt.items);
    names_free(&inventory->plain_words);
    names_free(&inventory->stems);
    arena_free(&inventory->arena);
}
