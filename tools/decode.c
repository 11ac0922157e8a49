#include <math.h>

#include "base/files.h"
#include "base/limits.h"
#include "parser/answering.h"

static Answering answering;
static ParserOptions parsing;
static int split;
static bool as_text, writes_sketches;
static size_t alternatives;
static double min_confidence;

static Option options[] = {
    {"model", "FILE",
     "use this model, rather than one in the stream; several from the same data make an ensemble, "
     "or a coarse and a fine stage",
     .list = &answering.model_paths, .is_path = true},
    {"beam", "N", "hypotheses kept at each step; 1 is greedy search (default: the model's)",
     .integer = &parsing.beam, .min = 1, .max = MAX_BEAM},
    {"split", "SPLIT", "the examples to parse", .choice = &split, .choices = SPLIT_CHOICES,
     .fallback = "test"},
    {"text", nullptr, "read questions and write forms, line for line; needs --model",
     .flag = &as_text},
    {"domain", "NAME", "take every question to be about this domain", .text = &answering.domain},
    {"nbest", "N", "list up to N forms with their confidence: in `alternatives`, or between tabs",
     .integer = &alternatives, .min = 1, .max = MAX_BEAM},
    {"min-confidence", "P", "below this, decline: give an empty form", .number = &min_confidence,
     .max = 1, .fallback = "0"},
    {"gold-sketch", nullptr,
     "have the fine stage follow each example's `sketch`; the scores are then an oracle's",
     .flag = &answering.with_gold_sketch},
    {"attention", nullptr, "add the attention weights, in `attention` and `sketch_attention`",
     .flag = &parsing.with_attention},
    {},
};

static Command command = {
    .name = "decode",
    .summary = "parse questions",
    .operands = "[FILE...]",
    .description = "With --text, each line is answered as it arrives, and an empty line gives an "
                   "empty line. A form that does not end is cut off and marked `truncated`. A "
                   "coarse stage adds `predicted_sketch`, and the fine stage fills its blanks.",
    .reads = "a stream with test examples and a model, or with --text plain questions",
    .writes = "the same stream with a `prediction` and its `confidence` in each test example, or "
              "with --text plain forms",
    .example = "echo 'which rivers run through texas' | decode --model geo.model --text",
    .options = options,
};

static Parser *start(const Model *model) {
    if (answering.with_gold_sketch && model->settings.stage != FINE)
        fail("--gold-sketch needs a model with a fine stage");
    writes_sketches = model->settings.stage == COARSE;
    if (!parsing.beam)
        parsing.beam = max_size(model->settings.beam, alternatives);
    parsing.only_form = as_text && !alternatives && min_confidence == 0;
    option_find(options, "beam")->has_value = true;
    return parser_new(model, parsing);
}

static double rounded(double confidence) {
    return round(confidence * 1e6) / 1e6;
}

static bool is_declined(Answer answer) {
    return answer.is_ruled_out || rounded(answer.confidence) < min_confidence;
}

static void print(Parser *parser, const Question *questions, size_t count) {
    const Answers *all = parser_answer(parser, questions, count);
    for (size_t i = 0; i < count; i++) {
        const Answer *answers = all[i].items;
        if (answers->truncated)
            note_at(questions[i].place, "the form did not end, and is truncated");
        if (answers->is_ruled_out)
            note_at(questions[i].place,
                    "declined, since the query might change every row of a table");
        if (!alternatives && !is_declined(*answers))
            fputs(answers->form, stdout);
        for (size_t k = 0; k < min_size(alternatives, all[i].count); k++)
            if (*answers[k].form && !is_declined(answers[k]))
                printf("%s%s\t%.6f", k ? "\t" : "", answers[k].form, answers[k].confidence);
        putchar('\n');
    }
    output_flush(stdout, "standard output");
}

static Value alternatives_of(Record *example, Answers answers) {
    Value list = value_array(example, min_size(alternatives, answers.count));
    for (size_t i = 0; i < list.via.array.size; i++) {
        Value *item = &list.via.array.ptr[i];
        *item = value_map(example, 2);
        value_map_add(item, "form", value_text_view(answers.items[i].form));
        value_map_add(item, "confidence", value_number(rounded(answers.items[i].confidence)));
    }
    return list;
}

static void set_prediction(Record *example, Answers answers) {
    static const char *const stale[] = {"truncated",        "declined",    "alternatives",
                                        "predicted_sketch", "gold_sketch", "attention",
                                        "sketch_attention"};
    for (size_t i = 0; i < LENGTH(stale); i++)
        record_remove(example, stale[i]);
    Answer best = answers.items[0];
    if (writes_sketches)
        record_remove(example, "prediction");
    else
        record_set(example, "prediction", value_text_view(is_declined(best) ? "" : best.form));
    record_set(example, "confidence", value_number(rounded(best.confidence)));
    if (answers.sketch)
        record_set(example, "predicted_sketch", value_text_view(answers.sketch));
    if (answering.with_gold_sketch)
        record_set(example, "gold_sketch", value_bool(true));
    if (is_declined(best))
        record_set(example, "declined", value_bool(true));
    if (best.truncated)
        record_set(example, "truncated", value_bool(true));
    if (alternatives)
        record_set(example, "alternatives", alternatives_of(example, answers));
    if (answers.attention.weights)
        record_set(example, "attention", attention_value(example, answers.attention));
    if (answers.sketch_attention.weights)
        record_set(example, "sketch_attention", attention_value(example, answers.sketch_attention));
}

static void annotate(Parser *parser, const Question *questions, Record **examples, size_t count) {
    for (size_t i = 0; answering.with_gold_sketch && i < count; i++)
        if (record_has(examples[i], "form") &&
            !guide_fits(&answering.model->guide, questions[i].sketch,
                        record_need_text(examples[i], "form"), &examples[i]->arena))
            fail_at(examples[i]->place, "this sketch does not fit its form, or is not of the kind "
                                        "that the model was trained on");
    const Answers *answers = parser_answer(parser, questions, count);
    for (size_t i = 0; i < count; i++)
        set_prediction(examples[i], answers[i]);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    command_forbid_both(&command, "text", "gold-sketch");
    command_forbid_both(&command, "text", "attention");
    if (as_text && !answering.model_paths.count)
        fail_usage("--text needs --model FILE");
    answering.splits[split] = true;
    answering.start = start;
    answering.annotate = annotate;
    if (!command.files.count)
        PUSH(&command.files, "-");
    for (size_t i = 0; as_text && i < command.files.count; i++)
        answer_lines(&answering, command.files.items[i], print);
    if (!as_text) {
        Writer *writer = writer_open_stdout();
        if (!answer_streams(&answering, &command.files, writer))
            fail_without_examples((Split)split);
        writer_finish(writer, &command);
    }
    answering_free(&answering);
}
