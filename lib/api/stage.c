#include "api/sempipe.h"

#include "base/utf8.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/writer.h"

struct sempipe_stage {
    char *name, *path;
    FILE *output;
    Reader *reader;
    Writer *writer;
    Record *record; // the present one, or null
    bool is_dropped, has_ended, has_failed;
    sempipe_error error;

    // Of the call in progress:
    const char *field, *text;
    double number;
};

// After one failure, nothing more is done.
static bool run(sempipe_stage *stage, Task *task) {
    if (!stage || stage->has_failed)
        return false;
    stage->has_failed = !attempt(task, stage, stage->error.message, sizeof stage->error.message);
    return !stage->has_failed;
}

static void open_both(void *context) {
    sempipe_stage *stage = context;
    stage->name = copy_text(stage->field);
    stage->path = copy_text(stage->text);
    stage->reader = reader_open_file(stage->path);
    stage->writer = writer_open(stage->output, "the output");
    writer_flush(stage->writer);
}

sempipe_stage *sempipe_stage_open(const char *name, const char *path, FILE *output) {
    sempipe_stage *stage = calloc(1, sizeof *stage);
    if (stage)
        *stage = (sempipe_stage){.output = output, .field = name, .text = path};
    run(stage, open_both);
    return stage;
}

static void move_on(void *context) {
    sempipe_stage *stage = context;
    if (stage->record && !stage->is_dropped)
        writer_put(stage->writer, stage->record);
    stage->is_dropped = false;
    stage->record = reader_next(stage->reader);
    stage->has_ended = !stage->record;
}

bool sempipe_next(sempipe_stage *stage) {
    return run(stage, move_on) && stage->record;
}

static Record *present(const sempipe_stage *stage) {
    if (!stage->record)
        fail("there is no present record: call sempipe_next first");
    return stage->record;
}

static void get(void *context) {
    sempipe_stage *stage = context;
    const Value *value = record_get(present(stage), stage->field);
    if (value && value->type == MSGPACK_OBJECT_STR)
        stage->text = record_text(stage->record, stage->field);
    else
        stage->text = value ? record_format(stage->record, stage->field) : nullptr;
}

const char *sempipe_get(sempipe_stage *stage, const char *field) {
    if (stage)
        stage->field = field;
    return run(stage, get) ? stage->text : nullptr;
}

static void set(void *context) {
    sempipe_stage *stage = context;
    Record *record = present(stage);
    const char *text = stage->text ? stage->text : "";
    if (!utf8_is_text(stage->field, strlen(stage->field)) || !utf8_is_text(text, strlen(text)))
        fail_at(record->place, "a field and its text must be UTF-8");
    record_set(record, arena_copy(&record->arena, stage->field),
               stage->text ? value_text(record, text) : value_number(stage->number));
}

void sempipe_set(sempipe_stage *stage, const char *field, const char *text) {
    if (!stage)
        return;
    stage->field = field;
    stage->text = text ? text : "";
    run(stage, set);
}

void sempipe_set_number(sempipe_stage *stage, const char *field, double number) {
    if (!stage)
        return;
    stage->field = field;
    stage->text = nullptr;
    stage->number = number;
    run(stage, set);
}

void sempipe_drop(sempipe_stage *stage) {
    if (stage)
        stage->is_dropped = true;
}

static void finish(void *context) {
    sempipe_stage *stage = context;
    if (!stage->has_ended)
        fail("the stage was closed before the end of its input");
    writer_finish(stage->writer, &(Command){.name = stage->name});
    stage->writer = nullptr;
}

bool sempipe_stage_close(sempipe_stage *stage, sempipe_error *error) {
    bool is_whole = run(stage, finish);
    if (error && !is_whole)
        *error = stage ? stage->error : (sempipe_error){"out of memory"};
    if (!stage)
        return false;
    if (stage->reader)
        reader_close(stage->reader);
    if (stage->writer)
        writer_abandon(stage->writer);
    free(stage->name);
    free(stage->path);
    free(stage);
    return is_whole;
}
