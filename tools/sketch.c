#include "form/sketch.h"
#include "form/general.h"
#include "stream/example.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/spool.h"

static const char *general_path, *target;
static bool is_lambda;
static Names general;
static bool *used; // for each entry of a list

static Option options[] = {
    {"general", "FILE",
     "the general tokens, one on each line; with two, the second is general only after the first",
     .text = &general_path, .is_path = true},
    {"target", "DOMAIN", "do not learn the general tokens from this domain", .text = &target},
    {"lambda", nullptr, "make Dong and Lapata's sketches of lambda calculus instead",
     .flag = &is_lambda},
    {},
};

static Command command = {
    .name = "sketch",
    .summary = "add each form's sketch, for coarse-to-fine parsing",
    .operands = "[STREAM...]",
    .description =
        "A sketch keeps brackets and general tokens. Each run of k other tokens becomes @k on the "
        "token before it. Without --general, a token is general if the training forms of more "
        "than half the source domains have it. With --lambda, a predicate with k leaves and "
        "nothing else becomes pred@k, a binder loses its variable, and any other leaf is a ?.",
    .reads = "a stream",
    .writes = "the same stream with a `sketch` in each example that has a form",
    .example = "cat geo.stream atis.stream | sketch --lambda | dump --format tsv --fields sketch",
    .options = options,
};

static void put_sketched(Record *record, Writer *writer) {
    if (record_is(record, "example") && record_has(record, "form")) {
        const char *form = record_need_text(record, "form");
        record_set(record, "sketch",
                   value_text_view(is_lambda ? lambda_sketch(&record->arena, form)
                                             : plain_sketch(&record->arena, form, &general, used)));
    }
    writer_put(writer, record);
}

static void learn_and_sketch(Reader *reader, Writer *writer) {
    Spool held = {};
    TokenUse use = {};
    bool has_target = false;
    for (Record *record; (record = reader_next(reader));) {
        bool is_target = target && record_has_text(record, "domain", target);
        has_target |= is_target;
        if (is_example_of(record, TRAIN) && !is_target)
            token_use_add(&use, record_format(record, "domain"), record_need_text(record, "form"),
                          &record->arena);
        spool_add(&held, record);
    }
    if (target && !has_target)
        fail("--target %s: no example is in that domain", target);
    if (use.domains.list.count < 2)
        fail("learning the general tokens takes training examples of two source domains or more; "
             "give --general FILE or --lambda");
    general_learn(&general, &use);
    token_use_free(&use);
    for (size_t i = 0; i < spool_count(&held); i++)
        put_sketched(spool_get(&held, i), writer);
    spool_free(&held);
}

static void note_unused() {
    size_t unused = 0, first = 0;
    for (size_t i = general.list.count; i-- > 0;) {
        unused += !used[i];
        first = used[i] ? first : i;
    }
    if (unused)
        note("%zu of %zu general tokens are in no form, such as '%s'; letter case counts", unused,
             general.list.count, general.list.items[first]);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    command_forbid_both(&command, "general", "lambda");
    command_forbid_both(&command, "general", "target");
    command_forbid_both(&command, "lambda", "target");
    if (general_path) {
        general_load(&general, general_path);
        used = allocate(general.list.count, sizeof *used);
    }
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    if (!general_path && !is_lambda)
        learn_and_sketch(reader, writer);
    for (Record *record; (record = reader_next(reader));)
        put_sketched(record, writer);
    if (general_path)
        note_unused();
    reader_close(reader);
    writer_finish(writer, &command);
}
