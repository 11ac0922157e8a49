#include "stream/reader.h"
#include "stream/writer.h"
#include "text/regex.h"
#include "text/rule_file.h"

static TextList fields, rule_files;
static bool literal, any_case;

typedef struct {
    Regex *regex;
    Place place; // if it is from a file
    bool has_changed_text;
} Rule;

static LIST(Rule) rules;

static Option options[] = {
    {"field", "FIELDS", "what to rewrite", .list = &fields, .commas = true, .fallback = "form"},
    {"rules", "FILE", "rules to apply first: on each line a pattern, a tab and a replacement",
     .list = &rule_files, .is_path = true},
    {"literal", nullptr, "take patterns and replacements as plain text", .flag = &literal},
    {"ignore-case", nullptr, "match in any letter case", .flag = &any_case},
    {},
};

static Command command = {
    .name = "rewrite",
    .summary = "make PCRE2 substitutions in examples",
    .operands = "[PATTERN REPLACEMENT]...",
    .description =
        "The rules apply in order, each to every match. In a replacement, $1 is a group and $$ is "
        "a dollar sign. In a rules file spaces count, and blank lines and lines that start with # "
        "and have no tab are skipped. Put -- before a pattern that starts with a dash.",
    .reads = "a stream, on standard input",
    .writes = "the same stream, rewritten",
    .example = "ingest atis.txt | rewrite ' : [a-z]+' '' '\\$v(\\d)' '$$$1' > plain.stream",
    .options = options,
};

static void add_rule(void *, const char *const *parts, Place place) {
    unsigned flags = (literal ? REGEX_LITERAL : 0) | (any_case ? REGEX_ANY_CASE : 0);
    PUSH(&rules, (Rule){regex_new(parts[0], parts[1], flags, place), place, false});
}

static void read_rules(const char *path) {
    static const Column parts[] = {{"pattern", "pattern|regex"}, {"replacement", "replacement"}};
    rules_read(path,
               (RuleFormat){parts, LENGTH(parts),
                            "a pattern, a tab and a replacement, which may be empty"},
               add_rule, nullptr);
}

static bool rewrite_field(Record *example, const char *field) {
    const char *text = record_text(example, field);
    for (size_t i = 0; text && i < rules.count; i++) {
        const char *before = text;
        text = regex_replace_all(rules.items[i].regex, before, example->place);
        rules.items[i].has_changed_text |= strcmp(before, text) != 0;
    }
    if (text && strcmp(field, "question") == 0 && !record_has_text(example, field, text))
        record_remove(example, "relevant"); // the words may have moved
    if (text)
        record_set_text(example, field, text);
    return text != nullptr;
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    if (command.files.count % 2)
        fail_usage("each pattern needs a replacement; the stream comes on standard input");
    for (size_t i = 0; i < rule_files.count; i++)
        read_rules(rule_files.items[i]);
    for (size_t i = 0; i < command.files.count; i += 2)
        add_rule(nullptr, command.files.items + i, (Place){});
    if (!rules.count)
        fail_usage("give a pattern and a replacement, or a --rules file that has some");

    bool *found = allocate(fields.count, sizeof *found);
    Reader *reader = reader_open_file("-");
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        for (size_t i = 0; i < fields.count && record_is(record, "example"); i++)
            found[i] |= rewrite_field(record, fields.items[i]);
        writer_put(writer, record);
    }
    reader_close(reader);
    for (size_t i = 0; i < fields.count; i++)
        if (!found[i])
            fail("no example has the field '%s'", fields.items[i]);
    for (size_t i = 0; i < rules.count; i++)
        if (rules.items[i].place.source && !rules.items[i].has_changed_text)
            note_at(rules.items[i].place, "this rule changed nothing");
    free(found);
    writer_finish(writer, &command);
}
