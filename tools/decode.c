#include <sys/stat.h>

#include "base/files.h"
#include "parser/parser.h"
#include "parser/storage.h"
#include "stream/example.h"
#include "stream/reader.h"
#include "text/lines.h"

enum { BATCH = 48 };

static const char *model_path;
static size_t beam;
static int split;
static bool as_text;

static Option options[] = {
    {"model", "FILE", "use this model, rather than one in the stream", .text = &model_path,
     .is_path = true},
    {"beam", "N", "hypotheses kept at each step; 1 is greedy search", .integer = &beam, .min = 1,
     .max = 100, .fallback = "1"},
    {"split", "SPLIT", "the examples to parse", .choice = &split, .choices = SPLIT_CHOICES,
     .fallback = "test"},
    {"text", NULL, "read questions and write forms, line for line; needs --model",
     .flag = &as_text},
    {0},
};

static Command command = {
    .name = "decode",
    .summary = "parse questions",
    .operands = "[FILE...]",
    .description = "With --text, each line is answered as it arrives, and an empty line gives an "
                   "empty line. A form that does not end is cut off and marked `truncated`.",
    .reads = "a stream with test examples and a model, or with --text plain questions",
    .writes =
        "the same stream with a `prediction` in each test example, or with --text plain forms",
    .example = "echo 'which rivers run through texas' | decode --model geo.model --text",
    .options = options,
};

static Question questions[BATCH];
static size_t waiting;
static Arena texts;

static void add_question(const char *text, Place place, bool is_anonymised) {
    if (!waiting)
        arena_reset(&texts);
    questions[waiting++] = (Question){arena_text(&texts, text, strlen(text)), place, is_anonymised};
}

static void print_answers(Parser *parser) {
    const Answer *answers = parser_answer(parser, questions, waiting);
    for (size_t i = 0; i < waiting; i++) {
        if (answers[i].truncated)
            note_at(questions[i].place, "the form did not end, and is truncated");
        puts(answers[i].form);
    }
    output_flush(stdout, "standard output");
    waiting = 0;
}

static void answer_lines(Parser *parser, const char *path) {
    Lines lines = lines_open(path);
    struct stat status;
    bool all_there = fstat(fileno(lines.file), &status) == 0 && S_ISREG(status.st_mode);
    for (const char *line; (line = lines_next(&lines));) {
        add_question(line, lines.place, false);
        if (!all_there || waiting == BATCH)
            print_answers(parser);
    }
    print_answers(parser);
    lines_close(&lines);
}

static void put_answered(Parser *parser, Spool *held, size_t first, size_t last, Writer *writer) {
    const Answer *answer = parser_answer(parser, questions, waiting);
    for (size_t i = first; i < last; i++) {
        Record *record = spool_get(held, i);
        if (is_example_of(record, (Split)split)) {
            record_set(record, "prediction", value_text_view(answer->form));
            record_remove(record, "truncated");
            if (answer++->truncated)
                record_set(record, "truncated", value_bool(true));
        }
        writer_put(writer, record);
    }
    waiting = 0;
}

static void put_held(Parser *parser, Spool *held, Writer *writer) {
    for (size_t i = 0, first = 0; i < spool_count(held); i++) {
        Record *record = spool_get(held, i);
        if (is_example_of(record, (Split)split))
            add_question(record_need_text(record, "question"), record->place,
                         record_get(record, "entities") != NULL);
        if (waiting == BATCH || i + 1 == spool_count(held)) {
            put_answered(parser, held, first, i + 1, writer);
            first = i + 1;
        }
    }
    spool_clear(held);
}

// Examples that come before the model wait for it.
static void answer_stream(Parser *parser) {
    ModelReader found = {0};
    Spool held = {0};
    bool any = false;
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        if (!model_path && model_reader_take(&found, record) && model_reader_is_complete(&found))
            parser = parser_new(found.model, beam);
        bool wanted = is_example_of(record, (Split)split);
        any |= wanted;
        if (wanted || spool_count(&held))
            spool_add(&held, record);
        else
            writer_put(writer, record);
        if (parser && spool_count(&held) >= BATCH)
            put_held(parser, &held, writer);
    }
    reader_close(reader);
    if (!model_path && !model_reader_finish(&found))
        fail("no model: pipe one in from `train`, or give --model FILE");
    if (!any)
        fail_without_examples((Split)split);
    put_held(parser, &held, writer);
    writer_finish(writer, &command);
    spool_free(&held);
    if (found.model)
        parser_free(parser);
    model_free(found.model);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    if (as_text && !model_path)
        fail_usage("--text needs --model FILE");
    Model *model = model_path ? model_load(model_path, NULL) : NULL;
    Parser *parser = model ? parser_new(model, beam) : NULL;
    if (!command.files.count)
        PUSH(&command.files, "-");
    for (size_t i = 0; as_text && i < command.files.count; i++)
        answer_lines(parser, command.files.items[i]);
    if (!as_text)
        answer_stream(parser);
    if (parser)
        parser_free(parser);
    model_free(model);
}
