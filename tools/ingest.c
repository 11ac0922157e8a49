#include "base/files.h"
#include "ingest/formats.h"

typedef enum { AUTO, TSV, BARS_FORMAT, CSV, QUESTIONS, JSONL, TEXT2SQL, DAMP_JSON } Format;

static TextList split_files[SPLITS];
static int format, operand_split, divided_by;
static Division division;
static Intake intake;

static Option options[] = {
    {"train", "FILE", "training examples; may be repeated", .list = &split_files[TRAIN],
     .is_path = true},
    {"dev", "FILE", "development examples", .list = &split_files[DEV], .is_path = true},
    {"test", "FILE", "test examples", .list = &split_files[TEST], .is_path = true},
    {"split", "SPLIT", "of the other files (default: what the file says, or else train)",
     .choice = &operand_split, .choices = SPLIT_CHOICES},
    {"domain", "NAME", "of every example (default: what the file says, or else `default`)",
     .text = &intake.domain},
    {"format", "FORMAT", "of every file", .choice = &format, .fallback = "auto",
     .choices = "auto|tsv|bars|csv|questions|jsonl|text2sql|damp"},
    {"divide-by", "UNIT", "which of text2sql's two splits to take", .choice = &divided_by,
     .choices = "question|query", .fallback = "question"},
    {"fold", "N", "for text2sql files in folds: test on this one, and train on the others",
     .text = &division.fold},
    {"quiet", nullptr, "do not report unbalanced brackets or excluded sentences",
     .flag = &intake.quiet},
    {},
};

static Command command = {
    .name = "ingest",
    .summary = "turn text into a stream",
    .operands = "[FILE...]",
    .description =
        "The format is recognised from the first lines: a question and a form with a tab or ||| "
        "between them; CSV; plain questions; JSON Lines; text2sql JSON; or DAMP's JSON. A table "
        "may have a "
        "header that names its columns, in any order, and its other columns become fields.",
    .reads = "UTF-8 text, from the files or standard input",
    .writes = "a stream of examples",
    .example = "ingest --train geo.tsv --test test.tsv --domain geo > geo.stream",
    .options = options,
};

static const char *after_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static Format recognise(const char *path, const char *first_line) {
    const char *start = after_spaces(first_line), *extension = strrchr(path, '.');
    if (*start == '{' && *after_spaces(start + 1) == '"')
        return JSONL;
    if (*start == '[' && strchr("{]", *after_spaces(start + 1)))
        return TEXT2SQL;
    if (*start == '[' && *after_spaces(start + 1) == '[' &&
        strchr("\"]", *after_spaces(after_spaces(start + 1) + 1)))
        return DAMP_JSON;
    return extension && is_one_of(".jsonl|.ndjson|.json", extension) ? JSONL : AUTO;
}

static void read_file(const char *path, int split) {
    static const Separator ranges[][2] = {[AUTO] = {TABS, WHOLE_LINES},
                                          [TSV] = {TABS, TABS},
                                          [BARS_FORMAT] = {BARS, BARS},
                                          [CSV] = {COMMAS, PIPES},
                                          [QUESTIONS] = {WHOLE_LINES, WHOLE_LINES}};
    intake.split = split;
    Lines lines = lines_open(path);
    lines.allows_json = true;
    const char *first_line = lines_next_filled(&lines);
    Format chosen = format == AUTO && first_line ? recognise(path, first_line) : (Format)format;
    if (first_line && chosen == JSONL)
        read_json_lines(&intake, &lines);
    else if (first_line && chosen >= TEXT2SQL)
        read_json_list(&intake, &lines, division);
    else if (first_line)
        read_pairs(&intake, &lines, ranges[chosen][0], ranges[chosen][1]);
    intake_end_file(&intake, input_name(path));
    lines_close(&lines);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    division.by_query = divided_by == 1;
    if (intake.domain && !*intake.domain)
        fail_usage("--domain needs a name");
    if (!command.files.count && !split_files[TRAIN].count && !split_files[DEV].count &&
        !split_files[TEST].count)
        PUSH(&command.files, "-");

    intake.writer = writer_open_stdout();
    for (Split split = TRAIN; split < SPLITS; split++)
        for (size_t i = 0; i < split_files[split].count; i++)
            read_file(split_files[split].items[i], (int)split);
    for (size_t i = 0; i < command.files.count; i++)
        read_file(command.files.items[i], command_given(&command, "split") ? operand_split : -1);
    writer_finish(intake.writer, &command);
    intake_free(&intake);
}
