#include "eval/tally.h"

#include "eval/statistics.h"
#include "stream/score.h"

void tally_add(Tally *tally, Verdict verdict, const Verdict *rival, bool is_oracle) {
    tally->total++;
    tally->gold_failures += verdict.gold_fails;
    tally->is_executed = verdict.is_executed;
    tally->is_sketched |= verdict.is_sketched;
    tally->is_paired = rival != nullptr;
    tally->is_oracle |= is_oracle;
    for (Metric metric = EXACT; metric < METRICS; metric++) {
        tally->correct[metric] += verdict.right[metric];
        tally->wins[metric] += rival && verdict.right[metric] && !rival->right[metric];
        tally->losses[metric] += rival && !verdict.right[metric] && rival->right[metric];
    }
}

static size_t total_for(const Tally *tally, Metric metric) {
    if (metric == SKETCH)
        return tally->is_sketched ? tally->total : 0;
    return metric != EXECUTION  ? tally->total
           : tally->is_executed ? tally->total - tally->gold_failures
                                : 0;
}

static void describe_rate(Record *score, const Tally *tally, Metric metric) {
    score_describe_rate(score, metric_names[metric], tally->correct[metric],
                        total_for(tally, metric));
    Interval interval = bootstrap_interval(tally->correct[metric], total_for(tally, metric));
    record_set(score, "low", value_number(interval.low));
    record_set(score, "high", value_number(interval.high));
}

static void describe_gain(Record *score, const Tally *tally, Metric metric) {
    char name[32];
    size_t wins = tally->wins[metric], losses = tally->losses[metric],
           total = total_for(tally, metric);
    snprintf(name, sizeof name, "%s_gain", metric_names[metric]);
    score_describe(score, name, ((double)wins - (double)losses) / (double)total);
    record_set(score, "total", value_size(total));
    record_set(score, "wins", value_size(wins));
    record_set(score, "losses", value_size(losses));
    record_set(score, "p", value_number(paired_p_value(wins, losses)));
}

void tally_put(Record *score, const Tally *tally, Writer *writer, const char *field,
               const char *label) {
    if (tally->split)
        record_set_text(score, "split", tally->split);
    if (field)
        record_set_text(score, field, label);
    if (tally->is_oracle)
        record_set(score, "oracle", value_bool(true));
    writer_put(writer, score);
}

void tally_write(const Tally *tally, Writer *writer, const char *field, const char *label) {
    Record score = {};
    for (int gains = 0; gains <= tally->is_paired; gains++) {
        for (Metric metric = EXACT; metric < (gains ? SKETCH : METRICS); metric++) {
            if (!total_for(tally, metric))
                continue;
            (gains ? describe_gain : describe_rate)(&score, tally, metric);
            tally_put(&score, tally, writer, field, label);
        }
    }
    if (tally->is_executed) {
        score_describe_rate(&score, "gold_fails", tally->gold_failures, tally->total);
        tally_put(&score, tally, writer, field, label);
    }
    record_free(&score);
}
