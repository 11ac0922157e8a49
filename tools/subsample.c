#include <math.h>

#include "base/random.h"
#include "stream/example.h"
#include "stream/reader.h"
#include "stream/spool.h"

static double fraction;
static size_t count, seed, fold, folds;
static bool first;
static const char *domain;

static Option options[] = {
    {"fraction", "X", "keep this share, rounded down", .number = &fraction, .max = 1},
    {"count", "N", "keep this many", .integer = &count, .min = 1, .max = 1e15},
    {"first", nullptr, "keep the first ones, rather than a random choice", .flag = &first},
    {"fold", "K", "instead, make the Kth part of train the test set, to cross-validate",
     .integer = &fold, .min = 1, .max = 1000},
    {"folds", "N", "parts for --fold", .integer = &folds, .min = 2, .max = 1000, .fallback = "5"},
    {"domain", "NAME", "thin only this domain", .text = &domain},
    {"seed", "N", "for the choice", .integer = &seed, .max = UINT32_MAX, .fallback = "1"},
    {},
};

static Command command = {
    .name = "subsample",
    .summary = "keep part of the training set",
    .operands = "[STREAM...]",
    .description = "With one seed the subsets nest: the 10% lies inside the 20%. The examples keep "
                   "their order, and dev and test are left whole.",
    .reads = "a stream with training examples",
    .writes = "the stream without the other training examples",
    .example = "ingest --train geo.tsv --test test.tsv | subsample --fraction 0.1 --seed 2 > small",
    .options = options,
};

static bool is_candidate(Record *record) {
    return is_example_of(record, TRAIN) && (!domain || record_has_text(record, "domain", domain));
}

static size_t how_many(size_t available) {
    if (!available && domain)
        fail("no training example is in the domain '%s'", domain);
    if (!available)
        fail_without_examples(TRAIN);
    if (fold && available < folds)
        fail("%zu example%s cannot make %zu folds", available, plural(available), folds);
    if (fold)
        return available;
    if (count > available)
        note("--count is %zu, but there are only %zu examples; keeping all", count, available);
    // 0.29 * 100 is a hair under 29.
    size_t wanted = count ? count : (size_t)floor(fraction * (double)available * (1 + 1e-12));
    if (!wanted)
        fail("--fraction %g of %zu example%s is none; raise it, or use --count", fraction,
             available, plural(available));
    return wanted;
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    command_forbid_both(&command, "fraction", "count");
    command_forbid_both(&command, "fraction", "fold");
    command_forbid_both(&command, "count", "fold");
    if (!count && !fold && !command_given(&command, "fraction"))
        fail_usage("give --fraction or --count, or --fold");
    if (fold > folds)
        fail_usage("--fold %zu is past --folds %zu", fold, folds);

    Spool spool = {};
    size_t available = 0;
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        if (fold && is_example_of(record, TEST))
            fail_at(record->place, "a test example, which --fold would mix with its own; drop them "
                                   "with `pick --split train,dev`");
        if (fold)
            refuse_if_learned(record);
        available += is_candidate(record);
        reader_spool(reader, &spool);
    }
    reader_close(reader);

    size_t wanted = how_many(available), *ranks = allocate(available, sizeof *ranks);
    Random random = random_for(seed, "subsample");
    random_order(&random, ranks, available);
    for (size_t i = 0, seen = 0; i < spool_count(&spool); i++) {
        Record *record = spool_get(&spool, i);
        bool passes = !is_candidate(record);
        size_t rank = passes ? 0 : first ? seen++ : ranks[seen++];
        if (!passes && rank * folds / available + 1 == fold)
            record_set_text(record, "split", split_names[TEST]);
        if (passes || rank < wanted)
            writer_put(writer, record);
    }
    writer_finish(writer, &command);
    free(ranks);
    spool_free(&spool);
}
