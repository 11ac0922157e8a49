#include "ingest/formats.h"
#include "stream/format.h"
#include "stream/json.h"

// Renames the key that is the field in another letter case, or has its most preferred other name.
static void adopt(Record *record, const char *field, const char *names) {
    msgpack_object_kv *best = nullptr;
    int best_rank = 0;
    for (size_t i = 0; i < record->fields.count; i++) {
        msgpack_object_kv *candidate = &record->fields.items[i];
        const char *key = value_as_text(record, &candidate->key, "a key");
        int rank = position_in_any_case(names, key);
        if (rank >= 0 && (!best || rank < best_rank)) {
            best = candidate;
            best_rank = rank;
        }
    }
    if (best)
        best->key = value_text_view(field);
}

static void take_typed_example(Intake *intake) {
    static const Column fields[] = {{"question", QUESTION_NAMES},
                                    {"form", FORM_NAMES},
                                    {"split", "split"},
                                    {"domain", "domain"},
                                    {"prediction", "prediction"}};
    for (size_t i = 0; i < LENGTH(fields); i++)
        if (!record_get(&intake->record, fields[i].field))
            adopt(&intake->record, fields[i].field, fields[i].headings);
    if (record_get(&intake->record, "kind"))
        record_set(&intake->record, OWN_KIND_FIELD, *record_get(&intake->record, "kind"));
    intake_typed_example(intake);
}

// `dump` writes a header and an end, so that a pipe through JSON still shows a cut.
void read_json_lines(Intake *intake, Lines *lines) {
    Record *record = &intake->record;
    bool awaits_end = false;
    do {
        record->place = lines->place;
        record_from_json(record, lines->line.text, lines->line.length);
        if (record_is(record, "header")) {
            if (awaits_end)
                break;
            check_header(record);
            awaits_end = true;
        } else if (record_is(record, "end")) {
            awaits_end = false;
        } else if (record_get(record, "kind") && (awaits_end || record_is(record, "example") ||
                                                  !record_get(record, "question"))) {
            record_need_text(record, "kind");
            intake_record(intake);
        } else {
            take_typed_example(intake);
        }
    } while (lines_next_filled(lines));
    if (awaits_end)
        fail_at(lines->place, "the stream is cut short: it has a `header` and no `end`");
}
