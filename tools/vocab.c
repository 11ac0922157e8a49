#include "parser/vocabulary.h"
#include "stream/reader.h"
#include "stream/writer.h"

static size_t min_count;

static Option options[] = {
    {"min-count", "N", "leave out question words seen less often", .integer = &min_count, .min = 1,
     .max = 1e9, .fallback = "2"},
    {0},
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

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    TokenCounts counts = {0};
    for (Record *record; (record = reader_next(reader));) {
        if (record_is(record, "vocab"))
            continue;
        token_counts_add(&counts, record);
        writer_put(writer, record);
    }
    reader_close(reader);

    Vocabulary vocabulary = token_counts_vocabulary(&counts, min_count);
    Record record = {0};
    for (Side side = WORDS; side < SIDES; side++) {
        vocabulary_describe(&record, &vocabulary, side);
        writer_put(writer, &record);
    }
    writer_finish(writer, &command);
    record_free(&record);
    vocabulary_free(&vocabulary);
    token_counts_free(&counts);
}
