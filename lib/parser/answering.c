#include "parser/answering.h"

#include <sys/stat.h>

#include "base/limits.h"
#include "parser/storage.h"
#include "stream/reader.h"
#include "text/lines.h"

static void start_parser(Answering *answering) {
    need_domain(answering->model, answering->domain);
    model_pack(answering->model);
    answering->parser = answering->start(answering->model);
}

static void load_models(Answering *answering) {
    const TextList *paths = &answering->model_paths;
    if (answering->model || !paths->count)
        return;
    Model *stages[2] = {}; // the last, and a coarse one
    for (size_t i = 0; i < paths->count; i++) {
        Model *model = model_load(paths->items[i], nullptr),
              **same = &stages[model->settings.stage == COARSE];
        if (*same && !model_absorb(*same, model))
            fail("%s and the models before it cannot work together: train them on the same data, "
                 "with the same preset",
                 paths->items[i]);
        *same = *same ? *same : model;
    }
    answering->model =
        stages[0] && stages[1] ? model_pair(stages[0], stages[1]) : stages[!stages[0]];
    if (!answering->model)
        fail("a coarse stage needs a fine one on its own, trained on the same kind of sketch");
    start_parser(answering);
}

typedef struct {
    Lines lines;
    Arena texts;
    const char *text; // Null after the last
} Asking;

static void read_question(void *context) {
    Asking *asking = context;
    const char *line = lines_next(&asking->lines);
    if (line && asking->lines.line.length >= 2 * MAX_QUESTION_TOKENS)
        typed_words(&asking->texts, line, asking->lines.place);
    asking->text = line ? arena_copy(&asking->texts, line) : nullptr;
}

// The lines before a bad one still get their answers.
void answer_lines(Answering *answering, const char *path,
                  void print(Parser *parser, const Question *questions, size_t count)) {
    load_models(answering);
    Question questions[PARSER_BATCH];
    Asking asking = {.lines = lines_open(path)};
    struct stat status;
    bool all_there = fstat(fileno(asking.lines.file), &status) == 0 && S_ISREG(status.st_mode);
    for (size_t count = 0, more = true; more;) {
        char problem[1024];
        bool is_good = attempt(read_question, &asking, problem, sizeof problem);
        if ((more = is_good && asking.text))
            questions[count++] = (Question){
                .text = asking.text, .domain = answering->domain, .place = asking.lines.place};
        if (count && (!more || !all_there || count == PARSER_BATCH)) {
            print(answering->parser, questions, count);
            count = 0;
            arena_reset(&asking.texts);
        }
        if (!is_good)
            fail("%s", problem);
    }
    lines_close(&asking.lines);
    arena_free(&asking.texts);
}

static bool is_wanted(const Answering *answering, Record *record) {
    return record_is(record, "example") && answering->splits[example_split(record)];
}

// Annotates and writes the held records, and clears them.
static void answer_held(Answering *answering, Spool *held, Record *batch, Writer *writer) {
    Question questions[PARSER_BATCH];
    Record *examples[PARSER_BATCH];
    for (size_t first = 0; first < spool_count(held); first += PARSER_BATCH) {
        size_t size = min_size(PARSER_BATCH, spool_count(held) - first), count = 0;
        for (Record *record = batch; record < batch + size; record++) {
            spool_view(held, first + (size_t)(record - batch), record);
            if (!is_wanted(answering, record))
                continue;
            questions[count] = question_of(record, answering->with_gold_sketch, &record->arena);
            if (answering->domain)
                questions[count].domain = answering->domain;
            examples[count++] = record;
        }
        if (count)
            answering->annotate(answering->parser, questions, examples, count);
        for (size_t i = 0; i < size; i++)
            writer_put(writer, &batch[i]);
    }
    spool_clear(held);
}

// Examples that come before the model wait for it, and a coarse stage waits for a fine one.
size_t answer_streams(Answering *answering, const TextList *paths, Writer *writer) {
    load_models(answering);
    ModelReader found = {};
    Spool held = {};
    Record batch[PARSER_BATCH] = {};
    size_t answered = 0;
    Reader *reader = reader_open(paths);
    for (Record *record; (record = reader_next(reader));) {
        if (!answering->model_paths.count && model_reader_take(&found, record) &&
            model_reader_is_complete(&found) && found.model->settings.stage != COARSE) {
            answering->model = found.model;
            start_parser(answering);
        }
        bool wanted = is_wanted(answering, record);
        answered += wanted;
        if (wanted || spool_count(&held))
            spool_add(&held, record);
        else
            writer_put(writer, record);
        if (answering->model && spool_count(&held) >= PARSER_BATCH)
            answer_held(answering, &held, batch, writer);
    }
    reader_close(reader);
    if (!answering->model) {
        if (!(answering->model = model_reader_finish(&found)))
            fail("no model: pipe one in from `train`, or give --model FILE");
        start_parser(answering);
    }
    answer_held(answering, &held, batch, writer);
    for (size_t i = 0; i < PARSER_BATCH; i++)
        record_free(&batch[i]);
    spool_free(&held);
    return answered;
}

void answering_free(Answering *answering) {
    parser_free(answering->parser);
    model_free(answering->model);
}
