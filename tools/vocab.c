#include "link/symbols.h"
#include "link/vectors.h"
#include "parser/vocabulary.h"
#include "stream/example.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/writer.h"
#include "text/form_tokens.h"

static size_t min_count, frequent;
static const char *vectors_path;
static Names needed; // words whose vectors are kept

static Option options[] = {
    {"min-count", "N", "leave out question words seen less often", .integer = &min_count, .min = 1,
     .max = 1e9, .fallback = "2"},
    {"vectors", "FILE", "word vectors as text, from GloVe, word2vec or fastText",
     .text = &vectors_path, .is_path = true},
    {"frequent", "N",
     "keep the vectors of this many of the file's first words too, for new questions",
     .integer = &frequent, .max = 1e7, .fallback = "20000"},
    {},
};

static Command command = {
    .name = "vocab",
    .summary = "learn the vocabularies from the training examples",
    .operands = "[STREAM...]",
    .description = "Every form token is kept. Without this tool, train and transfer make the "
                   "vocabularies that their preset asks for.",
    .reads = "a stream with training examples",
    .writes =
        "the same stream, with `vocab` records for questions and forms in place of any before",
    .example = "ingest geo.tsv | vocab --min-count 1 | train --save geo.model > /dev/null",
    .options = options,
};

static void need_name(Arena *arena, const char *symbol) {
    Texts name = read_spelling(arena, symbol).name;
    for (size_t w = 0; w < name.count; w++)
        names_add(&needed, name.items[w]);
}

static void count_example(TokenCounts *counts, Record *example, TextList *tokens) {
    if (vectors_path) // for `relevance`
        need_name(&example->arena, record_format(example, "domain"));
    for (Side side = WORDS; side <= SYMBOLS; side++) {
        const char *text = record_text(example, side_fields[side]);
        (side == WORDS ? split_words : form_pieces)(&example->arena, text ? text : "", tokens);
        if (!tokens->count)
            fail_at(example->place, "this training example has no %s", side_fields[side]);
        for (size_t i = 0; i < tokens->count; i++)
            token_counts_add(counts, side, tokens->items[i]);
    }
}

static void put_vectors(const TokenCounts *counts, Record *record, Writer *writer) {
    const TextList *words = &counts->seen.sides[WORDS].list,
                   *symbols = &counts->seen.sides[SYMBOLS].list;
    for (size_t i = 0; i < words->count; i++)
        names_add(&needed, words->items[i]);
    for (size_t i = 0; i < symbols->count; i++)
        need_name(&record->arena, symbols->items[i]);
    Vectors vectors = {};
    vectors_load(&vectors, vectors_path, frequent, &needed);
    size_t covered = 0, tokens = 0, covered_tokens = 0;
    for (size_t i = 0; i < words->count; i++) {
        bool has_vector = vector_of(&vectors, words->items[i]) != nullptr;
        covered += has_vector;
        tokens += counts->word_counts.items[i];
        covered_tokens += has_vector ? counts->word_counts.items[i] : 0;
    }
    note("kept %zu vectors of size %zu; they cover %zu of %zu training words, and %.1f%% of their "
         "uses",
         vectors.words.list.count, vectors.size, covered, words->count,
         100.0 * (double)covered_tokens / (double)tokens);
    vectors_describe(record, &vectors);
    writer_put(writer, record);
    vectors_free(&vectors);
    names_free(&needed);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    TokenCounts counts = {};
    TextList tokens = {};
    for (Record *record; (record = reader_next(reader));) {
        if (is_example_of(record, TRAIN))
            count_example(&counts, record, &tokens);
        if (!record_is(record, "vocab") && !(vectors_path && record_is(record, "vectors")))
            writer_put(writer, record);
    }
    reader_close(reader);

    Vocabulary vocabulary = token_counts_vocabulary(&counts, min_count);
    Record record = {};
    for (Side side = WORDS; side <= SYMBOLS; side++) {
        vocabulary_describe(&record, &vocabulary, side);
        writer_put(writer, &record);
    }
    if (vectors_path)
        put_vectors(&counts, &record, writer);
    writer_finish(writer, &command);
    record_free(&record);
    vocabulary_free(&vocabulary);
    token_counts_free(&counts);
    free(tokens.items);
}
