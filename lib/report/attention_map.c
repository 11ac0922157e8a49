#include <math.h>

#include "base/buffer.h"
#include "report/plot.h"

enum { ROW_HEIGHT = 18, MARGIN = 200, TALLEST = 4000 };

static const struct {
    const char *field, *title;
} kinds[] = {{"weights", "attention"}, {"relevance_weights", "relevance attention"}};

static const msgpack_object_array *list_in(Record *example, const Value *list, const char *what) {
    if (!list || list->type != MSGPACK_OBJECT_ARRAY)
        fail_at(example->place, "the attention's %s must be a list", what);
    return &list->via.array;
}

static const Value *part_of(const Record *example, const char *key) {
    return value_get(record_need(example, "attention", MSGPACK_OBJECT_MAP), key);
}

// Returns how many labels there are.
static size_t put_axis(FILE *script, Record *example, const char *axis, const char *key) {
    const msgpack_object_array *list = list_in(example, part_of(example, key), key);
    const char **labels = arena_allocate(&example->arena, list->size, sizeof *labels);
    for (size_t i = 0; i < list->size; i++)
        labels[i] = value_as_text(example, &list->ptr[i], key);
    put_tics(script, axis, labels, list->size);
    return list->size;
}

static void put_map(FILE *script, Record *example, const Value *weights) {
    size_t columns = put_axis(script, example, "xtics", "words"),
           rows = put_axis(script, example, "ytics", "symbols");
    if (!rows || !columns || list_in(example, weights, "weights")->size != rows)
        fail_at(example->place, "the attention needs symbols, and a row of weights for each");
    fputs("$map << END\n", script);
    for (size_t r = 0; r < rows; r++) {
        const msgpack_object_array *row = list_in(example, &weights->via.array.ptr[r], "rows");
        if (row->size != columns)
            fail_at(example->place, "the attention needs a weight for each word");
        for (size_t c = 0; c < columns; c++)
            fprintf(script, "%zu %zu %g\n", c, r,
                    fmax(0, fmin(1, value_as_number(example, &row->ptr[c], "weights"))));
    }
    fprintf(script,
            "END\nplot [-0.5:%zu-0.5] [%zu-0.5:-0.5] $map using 1:2:(0.5):(0.5):3 "
            "with boxxyerror fill solid noborder lc palette notitle\n",
            columns, rows);
}

void plot_attention(Spool *examples, const TextList *labels, Picture picture) {
    size_t panels = 0, rows = 0;
    for (size_t i = 0; i < spool_count(examples); i++) {
        Record *example = spool_get(examples, i);
        rows = max_size(rows, list_in(example, part_of(example, "symbols"), "symbols")->size);
        for (size_t k = 0; k < LENGTH(kinds); k++)
            panels += part_of(example, kinds[k].field) != nullptr;
    }
    if (!panels)
        fail("no example has `attention`; `decode --attention` adds it");
    FILE *script = script_start(picture, panels, 3, min_size(MARGIN + ROW_HEIGHT * rows, TALLEST));
    fputs("set palette defined (0 'white', 1 '#0072b2')\nset cbrange [0:1]\nunset colorbox\n"
          "set tics scale 0\nset xtics rotate by 90 right\n",
          script);
    for (size_t i = 0; i < spool_count(examples); i++) {
        Record *example = spool_get(examples, i);
        for (size_t k = 0; k < LENGTH(kinds); k++) {
            if (!part_of(example, kinds[k].field))
                continue;
            Buffer title = {};
            buffer_format(&title, "%s%s%s", labels_of(example, labels), labels->count ? ": " : "",
                          kinds[k].title);
            put_setting(script, "title", buffer_finish(&title, &example->arena));
            put_map(script, example, part_of(example, kinds[k].field));
        }
    }
    script_finish(script, picture);
}
