#include "stream/view.h"

#include <ctype.h>

#include "base/names.h"
#include "base/options.h"
#include "stream/json.h"
#include "stream/score.h"

enum { PREVIEW_EXAMPLES = 3, LONGEST_NESTED_VALUE = 400 };

// Control characters in someone's data must not reach the terminal.
static void print_value(FILE *file, const Value *value) {
    Buffer text = {};
    if (value && value->type == MSGPACK_OBJECT_BIN)
        buffer_format(&text, "(%u bytes)", value->via.bin.size);
    else
        value_format(&text, value);
    if (value && value->type == MSGPACK_OBJECT_ARRAY && text.length > LONGEST_NESTED_VALUE) {
        buffer_clear(&text);
        buffer_format(&text, "(%u items)", value->via.array.size);
    }
    for (size_t i = 0; i < text.length; i++)
        putc(iscntrl((unsigned char)text.text[i]) ? ' ' : text.text[i], file);
    buffer_free(&text);
}

static void view_score(FILE *file, const Record *score) {
    double value = record_need_number(score, "value");
    print_value(file, record_get(score, "metric"));
    if (record_get(score, "total"))
        fprintf(file, ": %.1f%%", 100 * value);
    else
        fprintf(file, ": %.6g", value);
    if (record_get(score, "correct") && record_get(score, "total"))
        fprintf(file, " (%zu of %zu)", record_need_size(score, "correct"),
                record_need_size(score, "total"));
    if (record_get(score, "low") && record_get(score, "high"))
        fprintf(file, ", 95%% interval %.1f to %.1f", 100 * record_need_number(score, "low"),
                100 * record_need_number(score, "high"));
    if (record_get(score, "p"))
        fprintf(file, ", p = %.2g", record_need_number(score, "p"));
    Buffer key = {};
    for (size_t i = 0; i < score->fields.count; i++) {
        const msgpack_object_kv *field = &score->fields.items[i];
        buffer_clear(&key);
        value_format(&key, &field->key);
        if (!is_score_label(key.text) || is_one_of("metric", key.text))
            continue;
        fputs(", ", file);
        print_value(file, &field->key);
        putc('=', file);
        print_value(file, &field->val);
    }
    putc('\n', file);
    buffer_free(&key);
}

static void view_field(FILE *file, const Value *key, const Value *value) {
    enum { KEY_WIDTH = 16 };
    size_t width = key->type == MSGPACK_OBJECT_STR ? key->via.str.size : 0;
    print_value(file, key);
    fprintf(file, "%*s", width < KEY_WIDTH ? KEY_WIDTH - (int)width + 1 : 1, "");
    print_value(file, value);
    putc('\n', file);
}

void view_record(FILE *file, const Record *record, const TextList *fields) {
    if (!fields->count && record_is(record, "score")) {
        view_score(file, record);
        return;
    }
    for (size_t i = 0; !fields->count && i < record->fields.count; i++)
        view_field(file, &record->fields.items[i].key, &record->fields.items[i].val);
    for (size_t i = 0; i < fields->count; i++) {
        Value key = value_text_view(fields->items[i]);
        const Value *value = record_get(record, fields->items[i]);
        if (value)
            view_field(file, &key, value);
    }
    putc('\n', file);
}

struct Preview {
    FILE *file;
    Names kinds;
    SizeList counts;
};

Preview *preview_new(FILE *file) {
    Preview *preview = allocate(1, sizeof *preview);
    preview->file = file;
    return preview;
}

void preview_add(Preview *preview, const Record *record) {
    static const char *main_fields[] = {"split", "question", "form", "prediction"};
    Buffer kind = {};
    value_format(&kind, record_get(record, "kind"));
    size_t number = names_add(&preview->kinds, kind.text);
    buffer_free(&kind);
    if (number == preview->counts.count)
        PUSH(&preview->counts, 0);
    if (++preview->counts.items[number] <= PREVIEW_EXAMPLES && record_is(record, "example"))
        view_record(preview->file, record, &(TextList){main_fields, LENGTH(main_fields), 0});
    else if (record_is(record, "score"))
        view_score(preview->file, record);
}

void preview_finish(Preview *preview) {
    const char *separator = "(Records in this stream: ";
    for (size_t i = 0; i < preview->counts.count; i++) {
        Value kind = value_text_view(preview->kinds.list.items[i]);
        if (is_one_of("header|end", kind.via.str.ptr))
            continue;
        fprintf(preview->file, "%s%zu ", separator, preview->counts.items[i]);
        print_value(preview->file, &kind);
        separator = ", ";
    }
    fputs(". Redirect it to keep it, or pipe it into `dump`.)\n", preview->file);
    names_free(&preview->kinds);
    free(preview->counts.items);
    free(preview);
}
