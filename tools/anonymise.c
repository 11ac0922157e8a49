#include "entity/annotation.h"
#include "entity/learn.h"
#include "entity/lexicon_file.h"
#include "stream/example.h"
#include "stream/reader.h"
#include "text/form_tokens.h"

static TextList lexicon_files, rule_files;
static bool oracle, reverse;
static Lexicon lexicon;
static Annotation marked;
static Mentions mentions;
static size_t unmatched;
static Place first_unmatched;

static Option options[] = {
    {"lexicon", "FILE",
     "phrase, symbol and type in columns, or Overnight's format; may be repeated",
     .list = &lexicon_files, .is_path = true},
    {"rules", "FILE", "type, pattern and symbol between tabs; see data/rules/numbers.tsv",
     .list = &rule_files, .is_path = true},
    {"oracle", nullptr,
     "take every example's entities from its gold annotation; scores will say so", .flag = &oracle},
    {"reverse", nullptr, "put the entities back in questions, forms and predictions",
     .flag = &reverse},
    {},
};

static Command command = {
    .name = "anonymise",
    .summary = "replace entities by typed markers, or put them back",
    .operands = "[STREAM...]",
    .description =
        "Entities are found in the question by a lexicon and rules, the longest match first, and "
        "become markers such as ci0 in question and form. Without --lexicon, one is learned from "
        "the training examples' variables or typed constants (boston : ci). It travels in a model "
        "trained on the stream, so decode takes and gives real names.",
    .reads = "a stream",
    .writes = "a `lexicon` record, and the stream with each example's mapping in `entities`",
    .example = "ingest --train geo.tsv --test test.tsv | anonymise --lexicon places.tsv \\\n"
               "    | train | decode | anonymise --reverse | score",
    .options = options,
};

static void mark_by_lexicon(Record *example) {
    const char *question = record_need_text(example, "question");
    const char *form = record_text(example, "form");
    // Only a training form may have a say in what its question becomes.
    const char *guide = example_split(example) == TRAIN ? form : nullptr;
    if (form)
        form_check(form, example->place);
    lexicon_find(&lexicon, question, guide, example->place, &example->arena, &mentions);
    marked.question = mark_question(&marked.entities, &mentions, question, guide, &example->arena);
    marked.form = form ? mark_form(&marked.entities, form, &example->arena) : nullptr;
    for (size_t i = 0; guide && i < marked.entities.count; i++)
        if (!find_symbol(guide, guide, marked.entities.items[i].symbol) && !unmatched++)
            first_unmatched = example->place;
    // Should this example be moved to test later, its scores must say so.
    for (size_t i = 0; i < mentions.count; i++)
        if (mentions.items[i].chosen_by_form)
            record_set(example, "oracle", value_bool(true));
}

static void anonymise(Record *example) {
    if (record_get(example, "entities"))
        fail_at(example->place, "already anonymised: it has the field `entities`");
    if (oracle && record_has(example, "form")) {
        read_annotation(example, &marked);
        record_set(example, "oracle", value_bool(true));
    } else {
        mark_by_lexicon(example);
    }
    example_set_marked(example, &marked.entities, marked.question, marked.form);
}

static void put(Writer *writer, Record *record) {
    if (record_is(record, "example") && !reverse)
        anonymise(record);
    else if (record_is(record, "example") && record_get(record, "entities"))
        example_restore(record);
    writer_put(writer, record);
}

static void put_lexicon(Writer *writer, bool is_learned) {
    if (lexicon_is_empty(&lexicon) && !oracle)
        fail("no entities: the training examples have no variables or typed constants that their "
             "questions name; give --lexicon or --rules");
    Record record = {};
    record_reset(&record, "lexicon");
    lexicon_describe(&record, &lexicon);
    record_set(&record, "learned", value_bool(is_learned));
    writer_put(writer, &record);
    record_free(&record);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    command_forbid_both(&command, "oracle", "lexicon");
    command_forbid_both(&command, "oracle", "rules");
    command_forbid_both(&command, "oracle", "reverse");
    for (size_t i = 0; i < lexicon_files.count; i++)
        lexicon_load(&lexicon, lexicon_files.items[i]);
    for (size_t i = 0; i < rule_files.count; i++)
        lexicon_load_rules(&lexicon, rule_files.items[i]);

    bool learns = !reverse && !lexicon_files.count;
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    Spool spool = {};
    for (Record *record; learns && (record = reader_next(reader));)
        spool_add(&spool, record);
    if (learns)
        learn_lexicon(&lexicon, &spool);
    if (!reverse)
        put_lexicon(writer, learns && lexicon.entries.count);
    for (size_t i = 0; i < spool_count(&spool); i++)
        put(writer, spool_get(&spool, i));
    for (Record *record; (record = reader_next(reader));)
        put(writer, record);
    reader_close(reader);
    if (unmatched && !learns)
        note_at(
            first_unmatched,
            "an entity in the question is not in the form, as the lexicon spells it; %zu in all",
            unmatched);
    writer_finish(writer, &command);
    spool_free(&spool);
}
