#include "base/files.h"
#include "form/template.h"
#include "parser/storage.h"
#include "parser/training.h"
#include "parser/transfer.h"
#include "stream/example.h"
#include "stream/reader.h"

static const char *save_path;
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
    {"seed", "N", "for fresh weights, the order of examples, and dropout", .integer = &run.seed,
     .max = UINT32_MAX, .fallback = "1"},
    {"threads", "N", "threads that share each batch", .integer = &run.threads, .min = 1, .max = 256,
     .fallback = "1"},
    {"quiet", NULL, "show no progress", .flag = &run.quiet},
    {0},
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

// A model has a lexicon just if it learns from anonymised examples: the stream's, or failing that
// the starting model's.
static void take_lexicon(Model *model, Model *starting, Spool *others) {
    for (size_t i = 0; i < spool_count(others); i++)
        if (record_is(spool_get(others, i), "lexicon"))
            lexicon_read(&model->lexicon, spool_get(others, i));
    if (starting && lexicon_is_empty(&model->lexicon)) {
        model->lexicon = starting->lexicon;
        starting->lexicon = (Lexicon){0};
    }
}

// Takes in the stream, and returns the model to train.
static Model *read_input(Spool *training, Spool *others) {
    ModelReader found = {0};
    TokenCounts counts = {0};
    bool anonymised = false;
    Reader *reader = reader_open(&command.files);
    for (Record *record; (record = reader_next(reader));) {
        if (model_reader_take(&found, record))
            continue;
        if (!record_is(record, "vocab") || !command_given(&command, "min-count"))
            token_counts_add(&counts, record);
        bool trains = is_example_of(record, TRAIN);
        anonymised |= trains && record_get(record, "entities");
        spool_add(trains ? training : others, record);
    }
    reader_close(reader);
    if (!spool_count(training))
        fail_without_examples(TRAIN);

    Model *starting = model_reader_finish(&found), *model;
    settings_resolve(setting_options, starting ? &starting->settings : NULL);
    Vocabulary vocabulary = token_counts_vocabulary(&counts, settings.min_count);
    if (starting) {
        model = model_extended(starting, settings, &vocabulary, run.seed);
        vocabulary_free(&vocabulary);
    } else {
        model = model_new(settings, vocabulary);
        model_randomise(model, run.seed);
    }
    if (anonymised)
        take_lexicon(model, starting, others);
    model_free(starting);
    token_counts_free(&counts);
    return model;
}

static void train_on(Model *model, Spool *training) {
    Arena arena = {0};
    size_t count = spool_count(training);
    Example *examples = arena_allocate(&arena, count, sizeof *examples);
    for (size_t i = 0; i < count; i++) {
        Record *record = spool_get(training, i);
        const char *question = record_need_text(record, "question");
        const char *form = record_need_text(record, "form");
        spacing_learn(&model->spacing, form, &record->arena);
        examples[i] = (Example){model_tokens(model, WORDS, question, record->place, &arena),
                                model_tokens(model, SYMBOLS, form, record->place, &arena)};
    }
    spool_free(training);
    train_model(model, examples, count, run);
    arena_free(&arena);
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

    Spool training = {0}, others = {0};
    Model *model = read_input(&training, &others);
    Names templates = {0};
    for (size_t i = 0; i < spool_count(&training); i++)
        names_add(&templates, example_template(spool_get(&training, i)));
    train_on(model, &training);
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
