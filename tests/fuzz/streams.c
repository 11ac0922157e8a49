// Streams, and the records in them that tools take apart.
#include "fuzz.h"

#include "entity/markers.h"
#include "form/template.h"
#include "parser/material.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/view.h"

static Reader *reader;
static Record *record, copy;
static Buffer json, again;
static Material material;

static void next(void *context) {
    (void)context;
    record = reader_next(reader);
}

static void to_json(void *context) {
    Value map = record_as_value(context == &json ? record : &copy);
    buffer_clear(context);
    value_add_json(context, &map);
}

static void from_json(void *context) {
    (void)context;
    record_from_json(&copy, json.text, json.length);
}

static void view(void *context) {
    (void)context;
    view_record(nowhere(), record, &(TextList){0});
}

static void take(void *context) {
    (void)context;
    material_take(&material, record);
}

static void restore(void *context) {
    (void)context;
    example_restore(record);
    example_template(record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reader = reader_open_file(input_of(data, size).path);
    while (survives(next, NULL) && record) {
        if (survives(to_json, &json) && survives(from_json, NULL) && survives(to_json, &again))
            promise(strcmp(json.text, again.text) == 0, "JSON loses nothing");
        survives(view, NULL);
        if (!survives(take, NULL))
            break;
        if (record_is(record, "example"))
            survives(restore, NULL);
    }
    reader_close(reader);
    material_free(&material);
    material = (Material){0};
    return 0;
}
