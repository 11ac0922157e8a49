#include "stream/reader.h"
#include "stream/writer.h"
#include "text/lines.h"
#include "text/regex.h"

static TextList fields, rule_files;
static bool literal, any_case;
static LIST(Regex *) rules;

static Option options[] = {
    {"field", "FIELDS", "what to rewrite", .list = &fields, .commas = true, .fallback = "form"},
    {"rules", "FILE", "rules to apply first: on each line a pattern, a tab and a replacement",
     .list = &rule_files, .is_path = true},
    {"literal", NULL, "take patterns and replacements as plain text", .flag = &literal},
    {"ignore-case", NULL, "match in any letter case", .flag = &any_case},
    {0},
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

static void add_rule(const char *pattern, const char *replacement, Place place) {
    unsigned flags = (literal ? REGEX_LITERAL : 0) | (any_case ? REGEX_ANY_CASE : 0);
    PUSH(&rules, regex_new(pattern, replacement, flags, place));
}

static void read_rules(const char *path) {
    Lines lines = lines_open(path);
    size_t before = rules.count;
    for (char *rest; (rest = lines_next_filled(&lines));) {
        const char *pattern = strsep(&rest, "\t"), *replacement = strsep(&rest, "\t");
        if (replacement ? rules.count == before && is_one_of("pattern|regex", pattern) &&
                              is_one_of("replacement", replacement)
                        : *pattern == '#')
            continue;
        if (!*pattern || !replacement || (rest && rest[strspn(rest, " \t")]))
            fail_at(lines.place, "expected a pattern, a tab and a replacement, which may be empty");
        add_rule(pattern, replacement, lines.place);
    }
    lines_close(&lines);
}

static bool rewrite_field(Record *example, const char *field) {
    const char *text = record_text(example, field);
    for (size_t i = 0; text && i < rules.count; i++)
        text = regex_replace_all(rules.items[i], text, example->place);
    if (text)
        record_set_text(example, field, text);
    return text != NULL;
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    if (command.files.count % 2)
        fail_usage("each pattern needs a replacement; the stream comes on standard input");
    for (size_t i = 0; i < rule_files.count; i++)
        read_rules(rule_files.items[i]);
    for (size_t i = 0; i < command.files.count; i += 2)
        add_rule(command.files.items[i], command.files.items[i + 1], (Place){0});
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
    free(found);
    writer_finish(writer, &command);
}
