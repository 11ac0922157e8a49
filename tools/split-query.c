#include "eval/partition.h"
#include "form/template.h"
#include "stream/reader.h"
#include "stream/score.h"
#include "stream/spool.h"
#include "text/words.h"

static TextList shares;
static size_t seed;
static bool check;

static Option options[] = {
    {"ratio", "A,B,C", "of train, dev and test examples; with two numbers, of train and test",
     .list = &shares, .commas = true, .fallback = "80,10,10"},
    {"seed", "N", "for the choice", .integer = &seed, .max = UINT32_MAX, .fallback = "1"},
    {"check", nullptr, "keep the splits, and add scores that measure their overlap",
     .flag = &check},
    {},
};

static Command command = {
    .name = "split-query",
    .summary = "split examples so that no query template lies in two splits",
    .operands = "[STREAM...]",
    .description =
        "A template is a form with its entities and literals abstracted, its variables renamed, "
        "and "
        "the order under `and` and `or` ignored. Split before anything learns from the examples.",
    .reads = "a stream of examples with forms",
    .writes = "the same stream with new splits; with --check, the same splits, `template_seen` in "
              "dev and test examples, and `score` records",
    .example = "ingest all.tsv | split-query --ratio 80,10,10 | split-query --check | report",
    .options = options,
};

// Distinct texts, each with its number of examples in every split.
typedef struct {
    Names names;
    SizeList counts[SPLITS];
} Groups;

static Groups templates, questions;
static SizeList template_numbers; // of each example
static Spool records;

static size_t count_in(Groups *groups, const char *name, Split split) {
    size_t number = names_add(&groups->names, name);
    for (Split each = TRAIN; each < SPLITS; each++)
        if (number == groups->counts[each].count)
            PUSH(&groups->counts[each], 0);
    groups->counts[split].items[number]++;
    return number;
}

static void read_ratio(double ratio[SPLITS]) {
    for (size_t i = 0; i < shares.count && i < SPLITS; i++) {
        Option share = {.number = &ratio[i + 1 == shares.count ? TEST : i], .max = 1e15};
        if (!option_set(&share, shares.items[i]))
            fail_usage("--ratio takes numbers from 0 up, not '%s'", shares.items[i]);
    }
    if (shares.count < 2 || shares.count > SPLITS || ratio[TRAIN] + ratio[DEV] + ratio[TEST] <= 0)
        fail_usage("--ratio takes two or three numbers, such as 80,10,10");
}

static void read_input() {
    Reader *reader = reader_open(&command.files);
    for (Record *record; (record = reader_next(reader));) {
        if (record_is(record, "example")) {
            Split split = check ? example_split(record) : TRAIN;
            PUSH(&template_numbers, count_in(&templates, example_template(record), split));
            if (check)
                count_in(&questions,
                         folded_text(&record->arena, record_need_text(record, "question")), split);
        }
        if (!check)
            refuse_if_learned(record);
        reader_spool(reader, &records);
    }
    reader_close(reader);
    if (!template_numbers.count)
        fail("the stream has no examples");
}

// How many groups lie in several splits, and how many examples share theirs with train.
static void put_overlap(Writer *writer, const Groups *groups, const char *shared_metric,
                        const char *seen_metric, bool with_sizes) {
    size_t shared = 0, examples[SPLITS] = {}, seen[SPLITS] = {};
    for (size_t i = 0; i < groups->names.list.count; i++) {
        size_t parts = 0;
        for (Split split = TRAIN; split < SPLITS; split++) {
            size_t count = groups->counts[split].items[i];
            parts += count > 0;
            examples[split] += count;
            seen[split] += groups->counts[TRAIN].items[i] ? count : 0;
        }
        shared += parts > 1;
    }
    Record score = {};
    for (Split split = TRAIN; with_sizes && split < SPLITS; split++) {
        score_describe(&score, "examples", (double)examples[split]);
        record_set_text(&score, "split", split_names[split]);
        writer_put(writer, &score);
    }
    score_describe_rate(&score, shared_metric, shared, groups->names.list.count);
    writer_put(writer, &score);
    for (Split split = DEV; split < SPLITS; split++) {
        if (!examples[split])
            continue;
        score_describe_rate(&score, seen_metric, seen[split], examples[split]);
        record_set_text(&score, "split", split_names[split]);
        writer_put(writer, &score);
    }
    record_free(&score);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    command_forbid_both(&command, "check", "ratio");
    double ratio[SPLITS] = {};
    read_ratio(ratio);
    Writer *writer = writer_open_stdout();
    read_input();

    const SizeList *in_train = &templates.counts[TRAIN];
    Split *splits =
        check ? nullptr : partition_groups(in_train->items, in_train->count, ratio, seed);
    for (size_t i = 0, next = 0; i < spool_count(&records); i++) {
        Record *record = spool_get(&records, i);
        if (record_is(record, "example")) {
            size_t template = template_numbers.items[next++];
            record_remove(record, "template_seen");
            if (splits)
                record_set_text(record, "split", split_names[splits[template]]);
            else if (example_split(record) != TRAIN)
                record_set(record, "template_seen", value_bool(in_train->items[template] > 0));
        }
        writer_put(writer, record);
    }
    if (check) {
        put_overlap(writer, &templates, "shared_templates", "template_in_train", true);
        put_overlap(writer, &questions, "shared_questions", "question_in_train", false);
    }
    writer_finish(writer, &command);
    free(splits);
}
