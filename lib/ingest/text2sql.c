#include "base/names.h"
#include "ingest/formats.h"
#include "text/form_tokens.h"
#include "text/placeholders.h"

typedef struct {
    Intake *intake;
    Division division;
    Place place; // of the query
    Placeholders values;
    Names names; // of those
    size_t excluded, in_fold;
} Source;

// A string or a whole number as text; otherwise "".
static const char *text_of(Source *source, const json_t *json) {
    if (!json_is_integer(json))
        return json_is_string(json) ? json_string_value(json) : "";
    Buffer number = {};
    buffer_format(&number, "%lld", json_integer_value(json));
    return buffer_finish(&number, &source->intake->record.arena);
}

static const char *need_text(Source *source, const json_t *object, const char *key) {
    const json_t *json = json_object_get(object, key);
    const char *text = text_of(source, json_is_array(json) ? json_array_get(json, 0) : json);
    if (!*text)
        fail_at(source->place, "'%s' is missing, which text2sql JSON must have", key);
    return text;
}

// Null for an excluded sentence.
static const char *split_of(Source *source, const json_t *query, const json_t *sentence) {
    const char *label = source->division.by_query ? need_text(source, query, "query-split")
                                                  : need_text(source, sentence, "question-split");
    if (strcmp(label, "exclude") == 0)
        return nullptr;
    if (label[strspn(label, "0123456789")])
        return label;
    if (!source->division.fold)
        fail_at(source->place, "this file is divided into folds: choose the test fold with --fold");
    bool tested = strcmp(label, source->division.fold) == 0;
    source->in_fold += tested;
    return tested ? "test" : "train";
}

static void add_variable(Source *source, Value *list, const char *name, const char *type,
                         const char *value) {
    Record *example = &source->intake->record;
    if (names_add(&source->names, name) < source->values.count)
        return;
    PUSH(&source->values, (Placeholder){name, value});
    Value variable = value_map(example, 3);
    value_map_add(&variable, "name", value_text_view(name));
    value_map_add(&variable, "type", value_text_view(type));
    value_map_add(&variable, "value", value_text_view(value));
    list->via.array.ptr[list->via.array.size++] = variable;
}

// The query declares its variables, and a sentence may have more.
static Value variables_of(Source *source, const json_t *query, const json_t *sentence) {
    json_t *declared = json_object_get(query, "variables"), *item;
    json_t *given = json_object_get(sentence, "variables");
    Value list =
        value_array(&source->intake->record, json_array_size(declared) + json_object_size(given));
    source->values.count = list.via.array.size = 0;
    for (size_t i = 0; (item = json_array_get(declared, i)); i++) {
        const char *name = need_text(source, item, "name");
        const char *value = text_of(source, json_object_get(given, name));
        add_variable(source, &list, name, text_of(source, json_object_get(item, "type")),
                     *value ? value : text_of(source, json_object_get(item, "example")));
    }
    const char *name;
    json_object_foreach(given, name, item) {
        add_variable(source, &list, name, "", text_of(source, item));
    }
    names_free(&source->names);
    return list;
}

static void take_sentence(Source *source, const json_t *query, const json_t *sentence) {
    Record *example = &source->intake->record;
    Arena *arena = &example->arena;
    record_reset(example, "example");
    example->place = source->place;
    const char *split = split_of(source, query, sentence);
    if (!split) {
        source->excluded++;
        return;
    }
    const char *form_key = json_object_get(query, "logic") ? "logic" : "sql";
    const char *template = form_tidy(arena, need_text(source, query, form_key));
    const char *wording = tidy_text(arena, need_text(source, sentence, "text"));
    Value variables = variables_of(source, query, sentence);
    record_set_text(example, "split", split);
    record_set_text(example, "question", fill_placeholders(arena, wording, &source->values));
    record_set_text(example, "form", fill_placeholders(arena, template, &source->values));
    record_set_text(example, "template", template);
    record_set_text(example, "question_template", wording);
    record_set(example, "variables", variables);
    intake_typed_example(source->intake);
}

void read_text2sql(Intake *intake, const json_t *queries, Place file, Division division) {
    Source source = {.intake = intake, .division = division};
    json_t *query, *sentence;
    for (size_t i = 0; (query = json_array_get(queries, i)); i++) {
        source.place = (Place){file.source, "query", i + 1};
        json_t *sentences = json_object_get(query, "sentences");
        if (!json_is_array(sentences))
            fail_at(source.place, "'sentences' is missing, which text2sql JSON must have; for a "
                                  "list of examples, make JSON Lines with `jq -c '.[]'`");
        for (size_t s = 0; (sentence = json_array_get(sentences, s)); s++)
            take_sentence(&source, query, sentence);
    }
    if (division.fold && !source.in_fold)
        fail_at(file, "no sentence is in fold %s", division.fold);
    if (source.excluded && !intake->quiet)
        note_at(file, "left out %zu sentence%s marked `exclude`", source.excluded,
                plural(source.excluded));

    free(source.values.items);
}
