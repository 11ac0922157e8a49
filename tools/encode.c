#include "parser/answering.h"

static Answering answering;
static TextList splits;
static int stage;

static Option options[] = {
    {"model", "FILE", "use this model, rather than one in the stream",
     .list = &answering.model_paths, .is_path = true},
    {"stage", nullptr, "of a model with two", .choice = &stage, .choices = "fine|coarse",
     .fallback = "fine"},
    {"split", "SPLITS", "the examples to encode", .list = &splits, .commas = true,
     .choices = SPLIT_CHOICES, .fallback = "train,dev,test"},
    {},
};

static Command command = {
    .name = "encode",
    .summary = "add each question's representation",
    .operands = "[STREAM...]",
    .description = "The representation is the mean of the encoder's states. An ensemble gives its "
                   "first network's.",
    .reads = "a stream with examples, and a model unless --model is given",
    .writes = "the same stream with a `vector` in each example",
    .example = "encode --model damp.model --stage coarse all.stream | cluster-ch | report",
    .options = options,
};

static Parser *start(const Model *model) {
    if (stage && model->coarse)
        model = model->coarse;
    if (command_given(&command, "stage") && model->settings.stage != (stage ? COARSE : FINE))
        fail("the model has no %s stage", stage ? "coarse" : "fine");
    return parser_new(model, (ParserOptions){.beam = 1});
}

static void annotate(Parser *parser, const Question *questions, Record **examples, size_t count) {
    const Matrix *vectors = parser_encode(parser, questions, count);
    for (size_t i = 0; i < count; i++)
        record_set(examples[i], "vector",
                   value_floats(examples[i], matrix_row(vectors, i), vectors->columns));
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    for (Split split = TRAIN; split < SPLITS; split++)
        answering.splits[split] = text_list_has(&splits, split_names[split]);
    answering.start = start;
    answering.annotate = annotate;
    Writer *writer = writer_open_stdout();
    if (!answer_streams(&answering, &command.files, writer))
        fail("the stream has no examples to encode");
    writer_finish(writer, &command);
    answering_free(&answering);
}
