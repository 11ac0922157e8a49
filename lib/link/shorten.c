#include "link/shorten.h"

#include "base/options.h"
#include "link/channel.h"
#include "link/phrases.h"
#include "link/symbols.h"
#include "text/form_tokens.h"

// In a longer question, the phrase is rarely found, and slowly.
enum { MOST_WORDS = 40 };

// Enough to pass over every value that such a question could have.
enum { MOST_TRIES = MOST_WORDS };

// A value as a question and its query have it.
typedef struct {
    Texts words;
    const char *string;
} Sample;

typedef struct {
    LIST(Sample) samples;
    size_t next;       // samples are taken in turn
    size_t selections; // superlatives that ask for it
    const char *name;
    size_t table;
} Column;

// The column that names a table's rows.
typedef struct {
    const char *name; // may be null
    size_t selections;
} Key;

typedef struct {
    Corpus *corpus;
    Phrasebook *book;
    Names column_names, table_names, sample_names;
    LIST(Column) columns;
    LIST(Key) keys; // by table
    Buffer text;
    Arena scratch;
} Shortener;

static bool may_shorten(Item item) {
    return item.words.count <= MOST_WORDS && is_sql_query(item.symbols);
}

static SqlTokens tokens_of(Shortener *shortener, Item item) {
    arena_reset(&shortener->scratch);
    spacing_join(&shortener->corpus->spacing,
                 &(TextList){item.symbols.items, item.symbols.count, 0}, &shortener->text);
    Tree tree = tree_parse(&shortener->scratch, shortener->text.text);
    return sql_tokens(&tree);
}

static size_t number_in(Shortener *shortener, Names *names, size_t owner, const char *name) {
    buffer_clear(&shortener->text);
    buffer_format(&shortener->text, "%zu %s", owner, folded_word(&shortener->scratch, name));
    return names_add(names, shortener->text.text);
}

static size_t table_number(Shortener *shortener, Item item, SqlToken column) {
    size_t table = number_in(shortener, &shortener->table_names, item.domain, column.table);
    if (table == shortener->keys.count)
        PUSH(&shortener->keys, (Key){});
    return table;
}

static Column *column_of(Shortener *shortener, Item item, SqlToken token) {
    size_t table = table_number(shortener, item, token),
           number = number_in(shortener, &shortener->column_names, table, token.name);
    if (number == shortener->columns.count)
        PUSH(&shortener->columns,
             (Column){.name = corpus_spelling(shortener->corpus, token.name), .table = table});
    return &shortener->columns.items[number];
}

// Where the question spells a string.
static Phrase phrase_spelling(Texts words, const char *string, Arena *arena) {
    TextList pieces = {};
    form_pieces(arena, string, &pieces);
    Texts value = {pieces.items + 1, pieces.count - 2}; // without the quotes
    for (size_t i = 0; i < value.count; i++)
        value.items[i] = folded_word(arena, value.items[i]);
    size_t start = place_of_words(words, value, folded_word, arena);
    free(pieces.items);
    return start == NO_NAME ? (Phrase){} : (Phrase){start, start + value.count};
}

static void learn_from(Shortener *shortener, Item item, bool with_phrases) {
    SqlTokens query = tokens_of(shortener, item);
    Phrase *values = arena_allocate(&shortener->scratch, query.count, sizeof *values);
    size_t value_count = 0;
    for (size_t at = 2; at < query.count; at++) {
        const char *string = query.items[at].text;
        if (!is_quoted_string(string) || !has_token_among(query, at - 1, "="))
            continue;
        Phrase value = phrase_spelling(item.words, string, &shortener->scratch);
        if (!value.end)
            continue;
        if (!value_count || values[value_count - 1].start != value.start)
            values[value_count++] = value;
        Column *column = column_of(shortener, item, query.items[at - 2]);
        size_t known = shortener->sample_names.list.count;
        if (number_in(shortener, &shortener->sample_names,
                      (size_t)(column - shortener->columns.items), string) == known)
            PUSH(&column->samples,
                 (Sample){{item.words.items + value.start, value.end - value.start},
                          corpus_spelling(shortener->corpus, string)});
    }
    const SqlToken *selected = superlative_column(query);
    if (selected)
        column_of(shortener, item, *selected)->selections++;
    if (with_phrases)
        phrasebook_add(shortener->book, item.words, query, values, value_count);
}

// A table's rows are named by the column with values that its superlatives ask for most.
static void choose_keys(Shortener *shortener) {
    for (size_t i = 0; i < shortener->columns.count; i++) {
        const Column *column = &shortener->columns.items[i];
        Key *key = &shortener->keys.items[column->table];
        if (column->samples.count && column->selections > key->selections)
            *key = (Key){column->name, column->selections};
    }
}

// One that the question does not have already; null if there is none.
static const Sample *next_sample(Shortener *shortener, Item item, const Cut *cut) {
    for (size_t c = 0; c < LENGTH(cut->columns); c++) {
        Column *column = column_of(shortener, item, cut->columns[c]);
        for (size_t tries = 0; tries < min_size(column->samples.count, MOST_TRIES); tries++) {
            const Sample *sample = &column->samples.items[column->next++ % column->samples.count];
            if (!phrase_spelling(item.words, sample->string, &shortener->scratch).end)
                return sample;
        }
    }
    return nullptr;
}

static void add_example(Shortener *shortener, Item item, const Cut *cut, Phrase phrase,
                        Sample sample) {
    TextList words = {}, pieces = {};
    for (size_t i = 0; i < item.words.count; i++) {
        for (size_t k = 0; i == phrase.start && k < sample.words.count; k++)
            PUSH(&words, sample.words.items[k]);
        if (i < phrase.start || i >= phrase.end)
            PUSH(&words, item.words.items[i]);
    }
    buffer_clear(&shortener->text);
    for (size_t i = 0; i < cut->rest.count; i++) {
        const char *text = cut->rest.items[i].text;
        buffer_add_token(&shortener->text, text ? text : sample.string);
    }
    form_pieces(&shortener->scratch, shortener->text.text, &pieces);
    corpus_append(shortener->corpus, (Item){.words = {words.items, words.count},
                                            .symbols = {pieces.items, pieces.count},
                                            .domain = item.domain,
                                            .place = item.place});
    shortener->corpus->shortened++;
    free(words.items);
    free(pieces.items);
}

static void shorten(Shortener *shortener, Item item) {
    SqlTokens query = tokens_of(shortener, item);
    const SqlToken *selected = superlative_column(query);
    size_t table = selected ? table_number(shortener, item, *selected) : 0;
    Cuts cuts = sql_cuts(query, selected ? shortener->keys.items[table].name : nullptr,
                         &shortener->scratch);
    for (const Cut *cut = cuts.items; cut < cuts.items + cuts.count; cut++) {
        const Sample *sample = cut->takes_value ? next_sample(shortener, item, cut) : &(Sample){};
        Phrase phrase =
            sample ? phrase_for(shortener->book, item.words, cut, &shortener->scratch) : (Phrase){};
        if (sample && phrase.end)
            add_example(shortener, item, cut, phrase, *sample);
    }
}

static void shortener_free(Shortener *shortener) {
    for (size_t i = 0; i < shortener->columns.count; i++)
        free(shortener->columns.items[i].samples.items);
    free(shortener->columns.items);
    free(shortener->keys.items);
    names_free(&shortener->column_names);
    names_free(&shortener->table_names);
    names_free(&shortener->sample_names);
    phrasebook_free(shortener->book);
    buffer_free(&shortener->text);
    arena_free(&shortener->scratch);
}

static bool changes_data(Texts query) {
    if (!is_sql_query(query))
        return false;
    bool in_string = false;
    for (size_t i = 0; i < query.count; i++) {
        in_string = is_in_string_after(in_string, query.items[i]);
        if (!in_string && is_one_of("update|delete", query.items[i]))
            return true;
    }
    return false;
}

void add_shortened(Corpus *corpus) {
    // Having seen SELECT without its condition, a model would write DELETE so too.
    for (size_t i = 0; i < corpus->items.count; i++)
        if (changes_data(corpus->items.items[i].symbols))
            return;
    Shortener shortener = {.corpus = corpus, .book = phrasebook_new()};
    SizeList queries = {};
    size_t pairs = 0;
    for (size_t i = 0; i < corpus->items.count; i++) {
        Item item = corpus->items.items[i];
        if (!may_shorten(item))
            continue;
        PUSH(&queries, i);
        pairs += item.words.count * item.symbols.count;
    }
    for (size_t i = 0; i < queries.count; i++)
        learn_from(&shortener, corpus->items.items[queries.items[i]],
                   i % channel_stride(pairs) == 0);
    if (queries.count)
        phrasebook_learn(shortener.book);
    choose_keys(&shortener);
    for (size_t i = 0; i < queries.count; i++)
        shorten(&shortener, corpus->items.items[queries.items[i]]);
    free(queries.items);
    shortener_free(&shortener);
}
