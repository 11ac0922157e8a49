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

static void next(void *) {
    record = reader_next(reader);
}

static void to_json(void *context) {
    Value map = record_as_value(context == &json ? record : &copy);
    buffer_clear(context);
    value_add_json(context, &map);
}

static void from_json(void *) {
    record_from_json(&copy, json.text, json.length);
}

static void view(void *) {
    view_record(nowhere(), record, &(TextList){});
}

static void take(void *) {
    material_take(&material, record);
}

static void restore(void *) {
    example_restore(record);
    example_template(record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reader = reader_open_file(input_of(data, size).path);
    while (survives(next, nullptr) && record) {
        if (survives(to_json, &json) && survives(from_json, nullptr) && survives(to_json, &again))
            promise(strcmp(json.text, again.text) == 0, "JSON loses nothing");
        survives(view, nullptr);
        if (!survives(take, nullptr))
            break;
        if (record_is(record, "example"))
            survives(restore, nullptr);
    }
    reader_close(reader);
    material_free(&material);
    material = (Material){};
    return 0;
}
