#include <math.h>

#include "base/names.h"
#include "stream/example.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/writer.h"
#include "text/regex.h"

static TextList kinds, splits, domains, patterns, present, key_fields, changes;
static const char *reference_path;
static bool inverted;

static Option options[] = {
    {"kind", "KINDS", "records of these kinds", .list = &kinds, .commas = true},
    {"split", "SPLITS", "of these splits", .list = &splits, .commas = true,
     .choices = SPLIT_CHOICES},
    {"domain", "NAMES", "of these domains", .list = &domains, .commas = true},
    {"match", "FIELD=REGEX", "whose field has a match; may be repeated", .list = &patterns},
    {"has", "FIELDS", "in which these fields are not missing, false or empty", .list = &present,
     .commas = true},
    {"in", "STREAM", "that are also in this stream, as often as they are there",
     .text = &reference_path, .is_path = true},
    {"on", "FIELDS", "what --in compares", .list = &key_fields, .commas = true,
     .fallback = "question,form"},
    {"invert", nullptr, "choose the others", .flag = &inverted},
    {"set", "FIELD=VALUE", "change the chosen records, and drop nothing; may be repeated",
     .list = &changes},
    {},
};

static Command command = {
    .name = "pick",
    .summary = "keep or relabel records",
    .operands = "[STREAM...]",
    .description = "A record is chosen if it meets every condition. Without --kind the conditions "
                   "are for examples, and all other records pass.",
    .reads = "a stream",
    .writes = "the stream without the records that were not chosen",
    .example = "pick --split dev --set split=test all.stream | pick --split test",
    .options = options,
};

static LIST(Regex *) regexes;
static TextList matched_fields, changed_fields;
static Names reference_keys;
static SizeList reference_counts;
static Arena names;

// Adds the field of FIELD=VALUE to the list, and returns the value.
static const char *take_field(TextList *fields, const char *option, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        fail_usage("--%s takes a field, an equals sign and a value, not '%s'", option, text);
    PUSH(fields, arena_text(&names, text, (size_t)(equals - text)));
    return equals + 1;
}

static void read_reference() {
    Reader *reader = reader_open_file(reference_path);
    for (Record *record; (record = reader_next(reader));) {
        if (!record_is(record, "example"))
            continue;
        size_t number = names_add(&reference_keys, example_key(record, &key_fields));
        if (number == reference_counts.count)
            PUSH(&reference_counts, 0);
        reference_counts.items[number]++;
    }
    reader_close(reader);
}

static bool is_among(const Record *record, const char *field, const TextList *wanted) {
    for (size_t i = 0; i < wanted->count; i++)
        if (record_has_text(record, field, wanted->items[i]))
            return true;
    return !wanted->count;
}

static bool meets_conditions(Record *record) {
    if (!is_among(record, "kind", &kinds) || !is_among(record, "split", &splits) ||
        !is_among(record, "domain", &domains))
        return false;
    for (size_t i = 0; i < present.count; i++)
        if (!record_has(record, present.items[i]))
            return false;
    for (size_t i = 0; i < regexes.count; i++)
        if (!regex_find(regexes.items[i], record_format(record, matched_fields.items[i]), 0,
                        &(Span){}, record->place))
            return false;
    if (!reference_path)
        return true;
    size_t number = names_find(&reference_keys, example_key(record, &key_fields));
    if (number == NO_NAME || !reference_counts.items[number])
        return false;
    reference_counts.items[number]--;
    return true;
}

// A label such as a seed is a number, or true or false, if it reads back as the same text.
static Value typed_value(const char *field, const char *text) {
    bool is_text = is_one_of("kind|id|domain|question|form|prediction|metric", field);
    if (!is_text && choice_position("false|true", text) >= 0)
        return value_bool(*text == 't');
    double number = strtod(text, nullptr);
    char again[32];
    snprintf(again, sizeof again, "%.15g", number);
    if (strcmp(again, text) != 0 || !isfinite(number) || is_text)
        return value_text_view(text);
    return text[strspn(text, "0123456789")] ? value_number(number) : value_size((size_t)number);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    for (size_t i = 0; i < patterns.count; i++)
        PUSH(&regexes, regex_new(take_field(&matched_fields, "match", patterns.items[i]), nullptr,
                                 0, (Place){}));
    Value *new_values = arena_allocate(&names, changes.count, sizeof *new_values);
    for (size_t i = 0; i < changes.count; i++) {
        const char *text = take_field(&changed_fields, "set", changes.items[i]);
        if (strcmp(changed_fields.items[i], "split") == 0 &&
            choice_position(SPLIT_CHOICES, text) < 0)
            fail_usage("a split is %s, not '%s'", SPLIT_CHOICES, text);
        new_values[i] = typed_value(changed_fields.items[i], text);
    }
    if (reference_path)
        read_reference();

    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        bool concerned = kinds.count || record_is(record, "example");
        bool chosen = concerned && meets_conditions(record) != inverted;
        for (size_t i = 0; chosen && i < changes.count; i++)
            record_set(record, changed_fields.items[i], new_values[i]);
        if (chosen || !concerned || changes.count)
            writer_put(writer, record);
    }
    reader_close(reader);
    writer_finish(writer, &command);
}
