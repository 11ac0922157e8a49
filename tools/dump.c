#include "base/files.h"
#include "base/options.h"
#include "report/summary.h"
#include "stream/format.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/view.h"

typedef enum { JSONL, TSV, TEXT, SUMMARY } Format;

static int format;
static const char *kind;
static TextList fields;
static bool with_header;
static Buffer line;
static Summary summary;
static Names seen; // of the fields

static Option options[] = {
    {"format", "FORMAT", "of the text", .choice = &format, .choices = "jsonl|tsv|text|summary",
     .fallback = "jsonl"},
    {"kind", "KIND", "only records of this kind (default: examples for tsv, and otherwise all)",
     .text = &kind},
    {"fields", "A,B", "for tsv and text (default for tsv: question, form and any prediction)",
     .list = &fields, .commas = true},
    {"header", nullptr, "start tsv with the names of the fields", .flag = &with_header},
    {},
};

static Command command = {
    .name = "dump",
    .summary = "turn a stream into text",
    .operands = "[STREAM...]",
    .description = "jsonl loses nothing, and ingest reads it back. tsv has a line for each record, "
                   "with any tab or line break inside a field as a space. text is for reading. "
                   "summary gives counts, lengths, vocabulary coverage, settings and provenance.",
    .reads = "a stream or a model",
    .writes = "text",
    .example = "decode --model geo.model test.stream | dump --format tsv",
    .options = options,
};

static void print_line() {
    buffer_add_char(&line, '\n');
    fwrite(line.text, 1, line.length, stdout);
    buffer_clear(&line);
}

static void print_json(const Record *record) {
    Value map = record_as_value(record);
    value_add_json(&line, &map);
    print_line();
}

static void add_cell(size_t column, const Value *value) {
    if (column)
        buffer_add_char(&line, '\t');
    size_t start = line.length;
    value_format(&line, value);
    for (char *byte = line.text + start; (byte = strpbrk(byte, "\t\n\r"));)
        *byte = ' ';
}

static void print_row(const Record *record) {
    static const char *usual[] = {"question", "form", "prediction"};
    TextList columns = fields;
    if (!columns.count)
        columns = (TextList){usual, with_header || record_get(record, "prediction") ? 3 : 2, 0};
    for (size_t i = 0; i < columns.count; i++) {
        Value name = value_text_view(columns.items[i]);
        add_cell(i, record ? record_get(record, columns.items[i]) : &name);
    }
    print_line();
}

static void note_fields(const Record *record) {
    for (size_t i = 0; seen.list.count < fields.count && i < fields.count; i++)
        if (record_get(record, fields.items[i]))
            names_add(&seen, fields.items[i]);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    if ((format == JSONL || format == SUMMARY) && (fields.count || with_header))
        fail_usage("--fields and --header need --format tsv or text");
    if (format == TSV && !kind)
        kind = "example";
    if (format == TSV && !fields.count && strcmp(kind, "example") != 0)
        fail_usage("name the columns for this kind with --fields");

    Record mark = {};
    bool any = false;
    bool whole_stream = format == JSONL && !kind;
    describe_header(&mark);
    if (whole_stream)
        print_json(&mark);
    if (format == TSV && with_header)
        print_row(nullptr);
    Reader *reader = reader_open(&command.files);
    for (Record *record; !ferror(stdout) && (record = reader_next(reader));) {
        if (kind && !record_is(record, kind))
            continue;
        any = true;
        note_fields(record);
        if (format == JSONL)
            print_json(record);
        else if (format == TSV)
            print_row(record);
        else if (format == SUMMARY)
            summary_add(&summary, record);
        else if (!fields.count || kind || record_is(record, "example"))
            view_record(stdout, record, &fields);
    }
    reader_close(reader);
    for (size_t i = 0; any && i < fields.count; i++)
        if (names_find(&seen, fields.items[i]) == NO_NAME)
            note("no record has the field '%s'", fields.items[i]);
    if (format == SUMMARY)
        summary_print(&summary);
    record_reset(&mark, "end");
    if (whole_stream)
        print_json(&mark);
    output_flush(stdout, "standard output");
    record_free(&mark);
}
