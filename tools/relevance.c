#include "parser/relevance.h"
#include "form/general.h"
#include "link/symbols.h"
#include "stream/example.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/spool.h"
#include "text/words.h"

static TextList keyword_lists;
static int from_symbols;
static Relevance relevance;
static Nearness nearness;
static Vectors vectors;
static TokenUse use;
static Names nameless; // the domains whose examples keep the marks that they have
static Arena arena;

static Option options[] = {
    {"from", nullptr, "a domain's keywords are its name, or the words in its own symbols' names",
     .choice = &from_symbols, .choices = "name|symbols", .fallback = "name"},
    {"keywords", "DOMAIN=WORDS", "this domain's keywords, between commas; may be repeated",
     .list = &keyword_lists},
    {"count", "N", "words to mark in each question", .integer = &relevance.count, .min = 1,
     .max = 1000, .fallback = "3"},
    {},
};

static Command command = {
    .name = "relevance",
    .summary = "mark the words of each question that are about its domain",
    .operands = "[STREAM...]",
    .description =
        "The relevant words have the highest cosine to one of the domain's keywords; words "
        "without a vector come last. If a domain's name has no vector, its examples keep any "
        "marks that they have, and the others go by its symbols.",
    .reads = "a stream with training examples, and word vectors from `vocab --vectors`",
    .writes = "the same stream with the words' positions, from 0, in `relevant`, and a `relevance` "
              "record, from which a model marks new questions",
    .example = "vocab --vectors glove.txt all.stream | relevance --keywords calendar=meeting,date",
    .options = options,
};

static void add_given_keywords(const char *text) {
    char *words = arena_copy(&arena, text);
    const char *domain = strsep(&words, "=");
    if (!words || !*words)
        fail_usage("--keywords takes a domain, an equals sign and words, not '%s'", text);
    if (names_find(&use.domains, domain) == NO_NAME)
        fail("--keywords: no training example is in the domain '%s'", domain);
    for (const char *word; (word = strsep(&words, ", "));) {
        word = folded_text(&arena, word);
        if (*word && !vector_of(&vectors, word))
            fail("the keyword '%s' has no vector; `vocab --frequent` keeps more of them", word);
        if (*word)
            domains_add(&relevance.keywords, domain, word);
    }
}

static bool has_keywords(const char *domain) {
    return names_find(&relevance.keywords.names, domain) != NO_NAME;
}

static void add_name(const char *domain, const char *symbol) {
    Texts name = read_spelling(&arena, symbol).name;
    for (size_t i = 0; i < name.count; i++)
        if (vector_of(&vectors, name.items[i]))
            domains_add(&relevance.keywords, domain, name.items[i]);
}

static void choose_keywords(size_t number, const Names *general) {
    const char *domain = use.domains.list.items[number];
    if (!has_keywords(domain) && !from_symbols && strcmp(domain, DEFAULT_DOMAIN) != 0)
        add_name(domain, domain);
    if (has_keywords(domain))
        return;
    if (!from_symbols) {
        names_add(&nameless, domain);
        if (strcmp(domain, DEFAULT_DOMAIN) != 0)
            note("'%s' has no vector: its examples keep their marks, and other questions go by its "
                 "symbols",
                 domain);
    }
    const TextList *symbols = &use.pieces.items[number].list;
    for (size_t i = 0; i < symbols->count; i++)
        if (names_find(general, symbols->items[i]) == NO_NAME)
            add_name(domain, symbols->items[i]);
    if (!has_keywords(domain))
        fail("no symbol of its own gives the domain '%s' a keyword with a vector; give --keywords",
             domain);
}

static void mark(Record *example) {
    const char *domain = record_format(example, "domain");
    if (names_find(&nameless, domain) != NO_NAME && marked_words(&example->arena, example).items)
        return;
    if (!has_keywords(domain))
        fail_at(example->place, "no training example is in this one's domain, '%s'", domain);
    Texts words =
        typed_words(&example->arena, record_need_text(example, "question"), example->place);
    Positions marked =
        relevant_words(&nearness, &relevance, &vectors, domain, words, &example->arena);
    Value list = value_array(example, marked.count);
    for (size_t i = 0; i < marked.count; i++)
        list.via.array.ptr[i] = value_size(marked.items[i]);
    record_set(example, "relevant", list);
}

static void read_input(Spool *held) {
    Reader *reader = reader_open(&command.files);
    for (Record *record; (record = reader_next(reader));) {
        if (record_is(record, "vectors"))
            vectors_read(&vectors, record);
        if (is_example_of(record, TRAIN))
            token_use_add(&use, record_format(record, "domain"), record_need_text(record, "form"),
                          &record->arena);
        if (!record_is(record, "relevance"))
            spool_add(held, record);
    }
    reader_close(reader);
    if (!use.domains.list.count)
        fail_without_examples(TRAIN);
    if (!vectors.size)
        fail("the stream has no word vectors; `vocab --vectors FILE` adds them");
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    Spool held = {};
    read_input(&held);
    Names general = {};
    if (use.domains.list.count > 1)
        general_learn(&general, &use);
    for (size_t i = 0; i < keyword_lists.count; i++)
        add_given_keywords(keyword_lists.items[i]);
    for (size_t d = 0; d < use.domains.list.count; d++)
        choose_keywords(d, &general);

    Writer *writer = writer_open_stdout();
    for (size_t i = 0; i < spool_count(&held); i++) {
        Record *record = spool_get(&held, i);
        if (record_is(record, "example"))
            mark(record);
        writer_put(writer, record);
    }
    Record record = {};
    record_reset(&record, "relevance");
    relevance_describe(&record, &relevance);
    writer_put(writer, &record);
    writer_finish(writer, &command);
    record_free(&record);
    names_free(&general);
    spool_free(&held);
}
