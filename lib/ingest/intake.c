#include "ingest/intake.h"

#include "stream/json.h"
#include "text/form_tokens.h"

enum { LISTED_UNBALANCED = 20 };

static Split own_split(Record *example) {
    static const char *const spellings[SPLITS] = {
        "train|training", "dev|development|val|valid|validation", "test|testing"};
    const char *text = record_format(example, "split");
    for (Split split = TRAIN; split < SPLITS; split++)
        if (!*text || is_one_of(spellings[split], text))
            return split;
    return example_split(example);
}

static Split settle_split(const Intake *intake, Record *example) {
    if (intake->split > TRAIN)
        return (Split)intake->split;
    Split own = own_split(example);
    if (intake->split == TRAIN && own != TRAIN)
        fail_at(example->place,
                "this is a %s example in a file given as training data. Give the file without "
                "--train or --split to keep its own splits; `pick --set` can change them",
                split_names[own]);
    return own;
}

static void check_sizes(Intake *intake, Record *example) {
    enum { SHORTEST_TOO_LONG = 2000 }; // bytes
    const char *question = record_need_text(example, "question");
    if (strlen(question) > SHORTEST_TOO_LONG) {
        split_words(&example->arena, question, &intake->words);
        check_question_length(intake->words.count, example->place);
    }
    const char *form = record_text(example, "form");
    if (form && !form_check_balance(form, example->place) &&
        ++intake->unbalanced <= LISTED_UNBALANCED && !intake->quiet)
        note_at(example->place, "the form's brackets are unbalanced; kept as it is");
}

static void complete_example(Intake *intake, Record *example) {
    Split split = settle_split(intake, example);
    intake->examples[split]++;
    if (!record_get(example, "id")) {
        char id[32];
        snprintf(id, sizeof id, "%s-%zu", split_names[split], intake->examples[split]);
        record_set_text(example, "id", id);
    }
    if (intake->domain)
        record_set(example, "domain", value_text_view(intake->domain));
    else if (!record_has(example, "domain"))
        record_set(example, "domain", value_text_view(DEFAULT_DOMAIN));
    record_set(example, "split", value_text_view(split_names[split]));
    check_sizes(intake, example);
}

void intake_record(Intake *intake) {
    if (record_is(&intake->record, "example"))
        complete_example(intake, &intake->record);
    intake->records++;
    writer_put(intake->writer, &intake->record);
}

void intake_typed_example(Intake *intake) {
    static const char *const form_fields[] = {"form", "prediction"};
    Record *example = &intake->record;
    record_set(example, "kind", value_text_view("example"));
    const char *question = record_text(example, "question");
    if (!question || !*(question = tidy_text(&example->arena, question)))
        fail_at(example->place, "the question is missing");
    record_set(example, "question", value_text_view(question));
    for (size_t i = 0; i < LENGTH(form_fields); i++) {
        const char *form = record_text(example, form_fields[i]);
        if (form)
            record_set(example, form_fields[i], value_text_view(form_tidy(&example->arena, form)));
    }
    intake_record(intake);
}

void intake_end_file(Intake *intake, const char *name) {
    Place file = {.source = name};
    if (!intake->records)
        fail_at(file, "no examples: the file is empty");
    if (intake->unbalanced > LISTED_UNBALANCED && !intake->quiet)
        note_at(file, "%zu forms in all have unbalanced brackets", intake->unbalanced);
    intake->records = intake->unbalanced = 0;
}

void intake_free(Intake *intake) {
    record_free(&intake->record);
    free(intake->words.items);
}
