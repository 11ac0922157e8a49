#include "link/packing.h"
#include "link/quoted_names.h"
#include "link/recombine.h"
#include "link/shorten.h"
#include "stream/example.h"
#include "stream/reader.h"
#include "stream/writer.h"

static size_t copies, seed;
static double chance;

static Option options[] = {
    {"copies", "N", "tries for each training example", .integer = &copies, .min = 1, .max = 1000,
     .fallback = "2"},
    {"chance", "P", "of swapping each name", .number = &chance, .max = 1, .fallback = "1"},
    {"seed", "N", "for the choices", .integer = &seed, .max = UINT32_MAX, .fallback = "1"},
    {},
};

static Command command = {
    .name = "augment",
    .summary = "add recombined training examples",
    .operands = "[STREAM...]",
    .description =
        "Where a question spells out the name of a value in its form, both are "
        "swapped for another pair that the domain's training examples have in the same kind of "
        "place. SQL is also shortened: a subquery or a condition goes, with the phrase that asks "
        "for it. Examples that are there already are not added again. The adapt preset does all "
        "this by itself.",
    .reads = "a stream with training examples",
    .writes = "the same stream, then new training examples with `augmented` set",
    .example = "ingest --train geo.tsv --test test.tsv | augment | train --preset kennardi | "
               "decode | score",
    .options = options,
};

static Corpus corpus;
static Names known;
static Record example;
static TextList pieces;
static Buffer text;

// Fills `example`. False if such a one has been seen.
static bool describe_if_new(Item item) {
    static const char *fields[] = {"domain", "question", "form"};
    record_set_text(&example, "domain", corpus.domains.list.items[item.domain]);
    record_set_text(&example, "split", split_names[TRAIN]);
    buffer_clear(&text);
    for (size_t i = 0; i < item.words.count; i++)
        buffer_add_token(&text, item.words.items[i]);
    record_set_text(&example, "question", text.text);
    pieces.count = 0;
    for (size_t i = 0; i < item.symbols.count; i++)
        add_unpacked(&example.arena, item.symbols.items[i], &pieces);
    close_brackets(&pieces);
    spacing_join(&corpus.spacing, &pieces, &text);
    record_set_text(&example, "form", text.text);
    size_t before = known.list.count;
    return names_add(&known, example_key(&example, &(TextList){fields, LENGTH(fields), 0})) ==
           before;
}

static size_t put_new(Writer *writer, size_t originals) {
    Recombiner *recombiner = recombiner_new(&corpus);
    Random random = random_for(seed, "augment");
    size_t added = 0;
    for (size_t i = 0; i < (copies + 1) * corpus.items.count; i++) {
        size_t item = i % corpus.items.count;
        char id[32];
        snprintf(id, sizeof id, "augmented-%zu", added + 1);
        record_reset(&example, "example");
        record_set_text(&example, "id", id);
        if (!describe_if_new(
                recombine(recombiner, item, i == item ? 0 : chance, &random, &example.arena)) ||
            i < originals)
            continue;
        record_set(&example, "augmented", value_bool(true));
        writer_put(writer, &example);
        added++;
    }
    recombiner_free(recombiner);
    return added;
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    bool trains = false;
    for (Record *record; (record = reader_next(reader));) {
        trains |= is_example_of(record, TRAIN);
        if (is_example_of(record, TRAIN) &&
            !record_has(record, "entities")) // markers need no swapping
            corpus_add(&corpus, record);
        writer_put(writer, record);
    }
    reader_close(reader);
    if (!trains)
        fail_without_examples(TRAIN);
    size_t originals = corpus.items.count;
    mask_quoted_names(&corpus);
    add_shortened(&corpus);
    pack_corpus(&corpus, nullptr, nullptr);
    size_t added = put_new(writer, originals);
    note("added %zu example%s to %zu", added, plural(added), originals);
    writer_finish(writer, &command);
}
