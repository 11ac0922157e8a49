#include "ingest/formats.h"

static json_t *load(Lines *lines) {
    Buffer text = {};
    Place place = lines->place;
    do {
        buffer_add(&text, lines->line.text, lines->line.length);
        buffer_add_char(&text, '\n');
    } while (lines_next(lines));
    json_error_t error;
    json_t *root = json_loadb(text.text, text.length, 0, &error);
    buffer_free(&text);
    if (!root) {
        place.number += (size_t)(error.line > 0 ? error.line - 1 : 0);
        fail_at(place, "not valid JSON: %s", error.text);
    }
    if (!json_is_array(root))
        fail_at(place, "text2sql JSON must be a list of queries, and DAMP's a list of lists");
    return root;
}

void read_json_list(Intake *intake, Lines *lines, Division division) {
    Place file = {.source = lines->place.source};
    json_t *root = load(lines);
    if (is_damp_json(root))
        read_damp(intake, root, file);
    else
        read_text2sql(intake, root, file, division);
    json_decref(root);
}
