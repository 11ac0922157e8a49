#include "base/limits.h"
#include "parser/answering.h"
#include "parser/storage.h"
#include "stream/reader.h"

static TextList model_paths;
static size_t beam;
static int split;
static bool as_text;
static Answering answering;
static Model *model;

static Option options[] = {
    {"model", "FILE",
     "use this model, rather than one in the stream; several from the same data make an ensemble",
     .list = &model_paths, .is_path = true},
    {"beam", "N", "hypotheses kept at each step; 1 is greedy search (default: the model's)",
     .integer = &beam, .min = 1, .max = MAX_BEAM},
    {"split", "SPLIT", "the examples to parse", .choice = &split, .choices = SPLIT_CHOICES,
     .fallback = "test"},
    {"text", NULL, "read questions and write forms, line for line; needs --model",
     .flag = &as_text},
    {"domain", "NAME", "take every question to be about this domain", .text = &answering.domain},
    {"nbest", "N", "list up to N forms with their confidence: in `alternatives`, or between tabs",
     .integer = &answering.alternatives, .min = 1, .max = MAX_BEAM},
    {"min-confidence", "P", "below this, decline: give an empty form",
     .number = &answering.min_confidence, .max = 1, .fallback = "0"},
    {0},
};

static Command command = {
    .name = "decode",
    .summary = "parse questions",
    .operands = "[FILE...]",
    .description = "With --text, each line is answered as it arrives, and an empty line gives an "
                   "empty line. A form that does not end is cut off and marked `truncated`.",
    .reads = "a stream with test examples and a model, or with --text plain questions",
    .writes = "the same stream with a `prediction` and its `confidence` in each test example, or "
              "with --text plain forms",
    .example = "echo 'which rivers run through texas' | decode --model geo.model --text",
    .options = options,
};

static void start_parser(void) {
    const Names *domains = &model->domains.names;
    if (answering.domain && domains->list.count && names_find(domains, answering.domain) == NO_NAME)
        fail("the model was not trained on the domain '%s'", answering.domain);
    if (!beam)
        beam = max_size(model->settings.beam, answering.alternatives);
    option_find(options, "beam")->has_value = true;
    answering.parser = parser_new(model, beam);
}

static void load_models(void) {
    model = model_load(model_paths.items[0], NULL);
    for (size_t i = 1; i < model_paths.count; i++)
        if (!model_absorb(model, model_load(model_paths.items[i], NULL)))
            fail(
                "%s and %s cannot work together: train them on the same data, with the same preset",
                model_paths.items[0], model_paths.items[i]);
    start_parser();
}

// Examples that come before the model wait for it.
static void answer_stream(void) {
    ModelReader found = {0};
    Spool held = {0};
    bool any = false;
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        if (!model_paths.count && model_reader_take(&found, record) &&
            model_reader_is_complete(&found)) {
            model = found.model;
            start_parser();
        }
        bool wanted = is_example_of(record, answering.split);
        any |= wanted;
        if (wanted || spool_count(&held))
            spool_add(&held, record);
        else
            writer_put(writer, record);
        if (model && spool_count(&held) >= ANSWERING_BATCH)
            answer_records(&answering, &held, writer);
    }
    reader_close(reader);
    if (!model && !model_reader_finish(&found))
        fail("no model: pipe one in from `train`, or give --model FILE");
    if (!any)
        fail_without_examples(answering.split);
    answer_records(&answering, &held, writer);
    writer_finish(writer, &command);
    spool_free(&held);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    answering.split = (Split)split;
    if (as_text && !model_paths.count)
        fail_usage("--text needs --model FILE");
    if (model_paths.count)
        load_models();
    if (!command.files.count)
        PUSH(&command.files, "-");
    for (size_t i = 0; as_text && i < command.files.count; i++)
        answer_lines(&answering, command.files.items[i]);
    if (!as_text)
        answer_stream();
    parser_free(answering.parser);
    model_free(model);
}
