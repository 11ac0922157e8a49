#include "base/files.h"
#include "form/template.h"
#include "parser/storage.h"
#include "parser/training.h"
#include "parser/transfer.h"
#include "parser/untrained.h"
#include "stream/example.h"
#include "stream/reader.h"

static const char *save_path, *rules_path;
static TrainingRun run;
static Settings settings;
static Option setting_options[SETTINGS_TABLE_SIZE];
static Arena help_texts;

static Option options[] = {
    {"save", "FILE", "also write the model alone to this file", .text = &save_path,
     .is_path = true},
    {"checkpoint", "FILE",
     "keep the state of training in this file, and go on from it if it exists",
     .text = &run.checkpoint, .is_path = true},
    {"packing-rules", "FILE",
     "with packing, fuse what these patterns match, rather than learn what to fuse",
     .text = &rules_path, .is_path = true},
    {"seed", "N", "for fresh weights, the order of examples, and dropout", .integer = &run.seed,
     .max = UINT32_MAX, .fallback = "1"},
    {"threads", "N",
     "for an ensemble's networks (default: all cores), or else for each batch (default: 1)",
     .integer = &run.threads, .min = 1, .max = 256},
    {"target", "DOMAIN",
     "the domain that the others are there to help, and that plain questions are about (default: "
     "the smallest, without repeats)",
     .text = &run.target},
    {"quiet", nullptr, "show no progress", .flag = &run.quiet},
    {},
};

static Command command = {
    .name = "train",
    .summary = "train a parser",
    .operands = "[STREAM...]",
    .description =
        "If the stream holds a model, training starts from its weights and its settings, except "
        "the number of epochs, and tokens it lacks are added. An option or a preset given here "
        "always beats a stored setting. The same input, seed and threads give the same bytes.",
    .reads = "a stream with training examples, and optionally vocabularies or a starting model",
    .writes =
        "a model, then the stream without its training examples; the others get `template_seen`",
    .example = "ingest --train geo.tsv --test test.tsv | train --save geo.model | decode | score",
    .options = options,
    .more_options = setting_options,
};

// Returns the starting model, or null.
static Model *read_input(Material *material, Names *templates, Spool *others) {
    ModelReader found = {};
    Reader *reader = reader_open(&command.files);
    for (Record *record; (record = reader_next(reader));) {
        if (model_reader_take(&found, record))
            continue;
        if (!record_is(record, "vocab") || !command_given(&command, "min-count"))
            material_take(material, record);
        if (is_example_of(record, TRAIN))
            names_add(templates, example_template(record));
        else if (!record_is(record, "vectors"))
            spool_add(others, record);
    }
    reader_close(reader);
    if (!material->corpus.items.count)
        fail_without_examples(TRAIN);
    return model_reader_finish(&found);
}

// Frees the starting model, which may be null.
static Model *train_stage(Material *material, int stage, Model *starting) {
    settings_resolve(setting_options, starting ? &starting->settings : nullptr);
    if (rules_path && !settings.packing)
        fail_usage("--packing-rules needs --packing yes");
    Settings own = settings;
    own.stage = stage;
    Model *model = model_for(material, own, starting, run.seed);
    if (starting)
        transfer_part(model, starting, nullptr);
    model_free(starting);
    train_model(model, stage_corpus(material, stage), run);
    return model;
}

static Model *train_stages(Material *material, Model *starting) {
    Model *coarse = nullptr;
    if (starting) {
        coarse = starting->coarse;
        starting->coarse = nullptr;
    }
    settings_resolve(setting_options, starting ? &starting->settings : nullptr);
    int stage = coarse && !command_given(&command, "stage") ? BOTH_STAGES : settings.stage;
    if (coarse && stage != BOTH_STAGES)
        fail("the starting model has two stages, and both must be trained: leave out --stage");
    if (stage != BOTH_STAGES)
        return train_stage(material, stage, starting);
    if (starting && !coarse)
        fail("this run has two stages, but the starting model has one; give its --stage");

    const char *checkpoint = run.checkpoint;
    Buffer path = {};
    if (checkpoint)
        buffer_format(&path, "%s.coarse", checkpoint);
    run.checkpoint = path.text;
    coarse = train_stage(material, COARSE, coarse);
    run.checkpoint = checkpoint;
    buffer_free(&path);
    Model *fine = model_pair(train_stage(material, FINE, starting), coarse);
    settings.stage = BOTH_STAGES;
    return fine;
}

static void save(const Model *model, Spool *others) {
    NewFile output = new_file_open(save_path);
    Writer *writer = writer_open(output.file, save_path);
    for (size_t i = 0; i < spool_count(others); i++) {
        const Record *record = spool_get(others, i);
        if (record_is(record, "provenance"))
            writer_put(writer, record);
    }
    model_write(model, writer);
    writer_finish(writer, &command);
    new_file_commit(&output);
}

int main(int argc, char **argv) {
    settings_options(&settings, setting_options);
    settings_document(setting_options, &help_texts);
    command_parse(&command, argc, argv);
    if (save_path)
        new_file_check(save_path);
    start_blas(); // early, to stop its threads

    Material material = {};
    Names templates = {};
    Spool others = {};
    run.others = &others;
    if (rules_path)
        packing_rules_load(&material.packing_rules, rules_path);
    Model *model = train_stages(&material, read_input(&material, &templates, &others));
    material_free(&material);
    settings.epochs = model->settings.epochs;
    if (save_path)
        save(model, &others);

    Writer *writer = writer_open_stdout();
    model_write(model, writer);
    for (size_t i = 0; i < spool_count(&others); i++) {
        Record *record = spool_get(&others, i);
        mark_template_seen(record, &templates);
        writer_put(writer, record);
    }
    writer_finish(writer, &command);
    names_free(&templates);
    spool_free(&others);
    model_free(model);
}
