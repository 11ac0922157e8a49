#include "ingest/formats.h"

static const Column columns[] = {
    {"question", QUESTION_NAMES}, {"form", FORM_NAMES}, {"id", "id"},
    {"domain", "domain"},         {"split", "split"},   {"prediction", "prediction"},
};

// A file of questions that turns into pairs further down must not have forms read as questions.
static void check_plain_question(const Row *row) {
    const char *question = row->cells->items[0];
    if (strchr(question, '\t') || strstr(question, "|||"))
        fail_at(row->place, "this line has a form, but the lines above have none");
}

static void check_has_form(const Row *row, Separator separator) {
    if (text_list_has(row->fields, "form") && !*row_cell(row, "form"))
        fail_at(row->place, "the form is missing: expected a question, %s and a form%s",
                separator_name(separator),
                row->place.number == 1
                    ? "; if this line is a title, remove it or put a header below it"
                    : "");
}

void read_pairs(Intake *intake, Lines *lines, Separator first, Separator last) {
    Table *table = table_open(lines, (TableFormat){columns, LENGTH(columns), 2, first, last});
    Record *example = &intake->record;
    for (Row row; table_next(table, &row);) {
        if (table_separator(table) == WHOLE_LINES && first != WHOLE_LINES)
            check_plain_question(&row);
        check_has_form(&row, table_separator(table));
        record_reset(example, "example");
        example->place = row.place;
        for (size_t i = 0; i < row.cells->count; i++) {
            const char *field = row.fields->items[i];
            Value cell = value_text_view(row.cells->items[i]);
            if (!*field || !*row.cells->items[i])
                continue;
            if (strcmp(field, "kind") == 0 || strcmp(field, OWN_KIND_FIELD) == 0)
                record_set(example, OWN_KIND_FIELD, cell);
            else
                record_add(example, field, cell);
        }
        intake_typed_example(intake);
    }
    table_close(table);
}
