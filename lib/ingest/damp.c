#include "ingest/formats.h"
#include "text/form_tokens.h"

enum { QUESTIONS, FORMS, SKETCHES, BLANKED_SKETCHES, RELEVANT, LISTS_IN_A_SPLIT };

bool is_damp_json(const json_t *root) {
    return json_is_array(json_array_get(root, 0));
}

static const json_t *entry(const json_t *root, Split split, size_t list, size_t position) {
    return json_array_get(json_array_get(root, split * LISTS_IN_A_SPLIT + list), position);
}

static Value positions_of(Record *example, const json_t *list) {
    Value positions = value_array(example, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (!json_is_integer(item) || json_integer_value(item) < 0)
            fail_at(example->place, "a relevant word's position must be a whole number");
        positions.via.array.ptr[i] = value_size((size_t)json_integer_value(item));
    }
    return positions;
}

// The release has `!type` as one token, where a form has two.
static const char *cut_as_forms_are(Arena *arena, const char *sketch) {
    Buffer cut = {};
    for (FormScanner scanner = {.form = sketch}; form_next(&scanner);) {
        if (cut.length && sketch[scanner.token.start] != '@')
            buffer_add_char(&cut, ' ');
        buffer_add(&cut, sketch + scanner.token.start, scanner.token.end - scanner.token.start);
    }
    return buffer_finish(&cut, arena);
}

static void take_example(Intake *intake, const json_t *root, Split split, size_t position) {
    static const char *const fields[] = {"question", "form", "sketch"};
    Record *example = &intake->record;
    record_set_text(example, "split", split_names[split]);
    for (size_t list = QUESTIONS; list <= SKETCHES; list++) {
        const char *text = json_string_value(entry(root, split, list, position));
        if (!text)
            fail_at(example->place, "the %s must be a string", fields[list]);
        record_set_text(example, fields[list],
                        list == SKETCHES ? cut_as_forms_are(&example->arena, text) : text);
    }
    if (!json_is_array(entry(root, split, RELEVANT, position)))
        fail_at(example->place, "the relevant words must be a list of positions");
    record_set(example, "relevant", positions_of(example, entry(root, split, RELEVANT, position)));
    intake_typed_example(intake);
}

void read_damp(Intake *intake, const json_t *root, Place file) {
    static const char *const units[SPLITS] = {"training example", "dev example", "test example"};
    if (json_array_size(root) != SPLITS * LISTS_IN_A_SPLIT)
        fail_at(file, "DAMP JSON must be %d lists, and this has %zu", SPLITS * LISTS_IN_A_SPLIT,
                json_array_size(root));
    for (Split split = TRAIN; split < SPLITS; split++) {
        size_t first = split * LISTS_IN_A_SPLIT,
               count = json_array_size(json_array_get(root, first));
        for (size_t list = first; list < first + LISTS_IN_A_SPLIT; list++)
            if (!json_is_array(json_array_get(root, list)) ||
                json_array_size(json_array_get(root, list)) != count)
                fail_at(file, "list %zu must have an entry for each of the %zu %s questions",
                        list + 1, count, split_names[split]);
        for (size_t i = 0; i < count; i++) {
            record_reset(&intake->record, "example");
            intake->record.place = (Place){file.source, units[split], i + 1};
            take_example(intake, root, split, i);
        }
    }
}
