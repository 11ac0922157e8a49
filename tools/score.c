#include "stream/score.h"
#include "base/names.h"
#include "eval/coverage.h"
#include "eval/execution.h"
#include "eval/rival.h"
#include "eval/tally.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "text/form_tokens.h"
#include "text/lines.h"

static int split;
static TextList breakdowns;
static Lines predictions;
static const char *predictions_path, *rival_path, *database_path;
static size_t most_steps;
static bool with_coverage;

static Option options[] = {
    {"split", "SPLIT", "the examples to score", .choice = &split, .choices = SPLIT_CHOICES,
     .fallback = "test"},
    {"by", "FIELDS", "also score each group: by domain, template (seen or unseen) or any field",
     .list = &breakdowns, .commas = true},
    {"predictions", "FILE", "take the predictions from these plain lines, one for each example",
     .text = &predictions_path, .is_path = true},
    {"against", "STREAM", "another system's predictions, for the gain over it and a paired test",
     .text = &rival_path, .is_path = true},
    {"coverage", nullptr, "also score the most confident 10%, 20% and so on",
     .flag = &with_coverage},
    {"db", "FILE",
     "also run the queries on this SQLite database, read-only, and compare their rows",
     .text = &database_path, .is_path = true},
    {"steps", "N", "SQLite's steps after which a query fails", .integer = &most_steps, .min = 1000,
     .max = 1e15, .fallback = "10000000"},
    {},
};

static Command command = {
    .name = "score",
    .summary = "score predictions against the gold forms",
    .operands = "[STREAM...]",
    .description =
        "exact compares token for token. tree first mends brackets and sorts the arguments of "
        "`and` and `or`. renamed also ignores the names of variables. well_formed is the share of "
        "predictions whose brackets and quotes close. sketch compares a coarse stage's sketch with "
        "the gold one. A missing prediction is wrong. Each score "
        "has its counts and a 95% bootstrap interval.",
    .reads = "a stream with forms and predictions",
    .writes = "the same stream with each example's verdicts, then a `score` record for each metric",
    .example = "decode --model geo.model test.stream | score --by template | report",
    .options = options,
};

typedef struct {
    Names labels;
    LIST(Tally) tallies;
} Breakdown;

static Tally overall;
static size_t missing;
static Outcomes outcomes;
static Database *database;

static const char *label_of(Record *example, const char *field) {
    if (strcmp(field, "template") != 0 && !record_get(example, field))
        fail_at(example->place, "'%s' is missing, which --by needs", field);
    if (strcmp(field, "template") != 0)
        return record_format(example, field);
    if (!record_get(example, "template_seen"))
        fail_at(example->place, "--by template needs `template_seen`, which train and "
                                "`split-query --check` add");
    return record_has(example, "template_seen") ? "seen" : "unseen";
}

static Verdict judge_and_run(const char *gold, const char *prediction, Arena *scratch) {
    Verdict verdict = judge(gold, prediction, scratch);
    Execution execution = database ? execute_both(database, gold, prediction) : ROWS_DIFFER;
    verdict.is_executed = database != nullptr;
    verdict.gold_fails = execution == GOLD_FAILS;
    verdict.right[EXECUTION] = execution == ROWS_AGREE;
    return verdict;
}

static Verdict judge_rival(Rival *rival, Record *example, const char *gold) {
    const char *prediction = rival_take(rival, example);
    Verdict verdict = judge_and_run(gold, prediction, &example->arena);
    record_set_text(example, "rival", prediction ? prediction : "");
    record_set(example, "rival_tree", value_bool(verdict.right[TREE]));
    return verdict;
}

static void judge_sketch(Record *example, Verdict *verdict) {
    const char *predicted = record_text(example, "predicted_sketch");
    if (!(verdict->is_sketched = predicted && record_has(example, "sketch")))
        return;
    verdict->right[SKETCH] = have_same_tokens(record_need_text(example, "sketch"), predicted);
    record_set(example, "sketch_right", value_bool(verdict->right[SKETCH]));
}

static void take_prediction(Record *example) {
    const char *line = lines_next(&predictions);
    if (!line)
        fail("%s has %zu line%s, and there are more examples", predictions.place.source,
             overall.total, plural(overall.total));
    static const char *const stale[] = {"confidence", "predicted_sketch", "gold_sketch",
                                        "alternatives"};
    for (size_t i = 0; i < LENGTH(stale); i++)
        record_remove(example, stale[i]);
    record_set(example, "prediction", value_text_view(form_tidy(&example->arena, line)));
}

static void score_example(Record *example, Rival *rival, Breakdown *groups) {
    if (!record_has(example, "form"))
        fail_at(example->place, "this example has no gold form to score against");
    if (predictions_path)
        take_prediction(example);
    const char *gold = record_need_text(example, "form");
    const char *prediction = record_text(example, "prediction");
    form_check(gold, example->place);
    missing += !prediction;
    Verdict verdict = judge_and_run(gold, prediction, &example->arena);
    judge_sketch(example, &verdict);
    Verdict theirs = rival ? judge_rival(rival, example, gold) : (Verdict){};
    for (Metric metric = EXACT; metric < (database ? SKETCH : EXECUTION); metric++)
        record_set(example, metric_names[metric], value_bool(verdict.right[metric]));
    if (verdict.gold_fails)
        record_set(example, "gold_fails", value_bool(true));
    if (with_coverage)
        PUSH(&outcomes, (Outcome){prediction ? record_need_number(example, "confidence") : 0,
                                  verdict.right[TREE]});

    bool is_oracle = is_oracle_example(example) || (rival && rival_is_oracle(rival));
    tally_add(&overall, verdict, rival ? &theirs : nullptr, is_oracle);
    for (size_t i = 0; i < breakdowns.count; i++) {
        size_t number = names_add(&groups[i].labels, label_of(example, breakdowns.items[i]));
        if (number == groups[i].tallies.count)
            PUSH(&groups[i].tallies, (Tally){.split = overall.split});
        tally_add(&groups[i].tallies.items[number], verdict, rival ? &theirs : nullptr, is_oracle);
    }
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    for (size_t i = 0; i < breakdowns.count; i++)
        if (!is_score_label(breakdowns.items[i]) || strcmp(breakdowns.items[i], "metric") == 0)
            fail_usage("--by cannot take '%s', which a score has itself", breakdowns.items[i]);
    command_forbid_both(&command, "predictions", "coverage");
    overall.split = split == TEST ? nullptr : split_names[split];
    Rival *rival = rival_path ? rival_load(rival_path, (Split)split) : nullptr;
    database = database_path ? database_open(database_path, most_steps) : nullptr;
    if (predictions_path)
        predictions = lines_open(predictions_path);
    Breakdown *groups = allocate(breakdowns.count, sizeof *groups);
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        if (is_example_of(record, (Split)split))
            score_example(record, rival, groups);
        writer_put(writer, record);
    }
    reader_close(reader);
    if (!overall.total)
        fail_without_examples((Split)split);
    if (predictions_path && lines_next_filled(&predictions))
        fail_at(predictions.place, "a line too many: there are %zu examples", overall.total);
    if (rival)
        rival_finish(rival);
    if (missing)
        note("%zu of %zu examples have no prediction, and count as wrong", missing, overall.total);
    if (overall.is_oracle)
        note("these are oracle scores: the parser was given gold entities or gold sketches");

    if (database && overall.gold_failures == overall.total)
        fail("no gold query runs on %s: is it their database?", database_path);
    if (database)
        database_close(database);

    tally_write(&overall, writer, nullptr, nullptr);
    if (with_coverage)
        write_coverage(&outcomes, &overall, writer);
    for (size_t i = 0; i < breakdowns.count; i++) {
        for (size_t g = 0; g < groups[i].tallies.count; g++)
            tally_write(&groups[i].tallies.items[g], writer, breakdowns.items[i],
                        groups[i].labels.list.items[g]);
        names_free(&groups[i].labels);
        free(groups[i].tallies.items);
    }
    free(groups);
    writer_finish(writer, &command);
}
