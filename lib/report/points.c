#include <math.h>

#include "report/plot.h"
#include "stream/json.h"

enum { MAX_COLOURS = 100 };

typedef struct {
    size_t panel, colour;
    double x, y;
} Dot;

typedef struct {
    Names panels, colours;
    LIST(Dot) dots;
} Scatter;

const char *labels_of(Record *record, const TextList *fields) {
    Buffer labels = {};
    for (size_t i = 0; i < fields->count; i++) {
        if (!record_get(record, fields->items[i]))
            fail_at(record->place, "'%s' is missing; `pick --set` adds a label", fields->items[i]);
        buffer_format(&labels, "%s%s", i ? ", " : "", record_format(record, fields->items[i]));
    }
    return buffer_finish(&labels, &record->arena);
}

static void add_dot(Scatter *scatter, Record *example, const TextList *panels,
                    const TextList *colours) {
    const msgpack_object_array *point =
        &record_need(example, "point", MSGPACK_OBJECT_ARRAY)->via.array;
    Dot dot = {names_add(&scatter->panels, labels_of(example, panels)),
               names_add(&scatter->colours, labels_of(example, colours)), NAN, NAN};
    if (point->size == 2) {
        dot.x = value_as_number(example, &point->ptr[0], "point");
        dot.y = value_as_number(example, &point->ptr[1], "point");
    }
    if (!isfinite(dot.x + dot.y))
        fail_at(example->place, "a point must be two finite numbers");
    if (dot.colour == MAX_COLOURS)
        fail_at(example->place, "the points have more than the limit of %d colours", MAX_COLOURS);
    PUSH(&scatter->dots, dot);
}

static void put_panel(FILE *script, const Scatter *scatter, size_t panel) {
    bool has_dots[MAX_COLOURS] = {};
    for (size_t colour = 0; colour < scatter->colours.list.count; colour++) {
        fprintf(script, "$dots%zu << END\n", colour);
        for (size_t i = 0; i < scatter->dots.count; i++) {
            Dot dot = scatter->dots.items[i];
            if (dot.panel == panel && dot.colour == colour)
                has_dots[colour] = fprintf(script, "%.6g %.6g\n", dot.x, dot.y) > 0;
        }
        fputs("END\n", script);
    }
    // A mark of its own in the legend, since the dots are too small to tell by.
    const char *separator = "plot ";
    for (size_t colour = 0; colour < scatter->colours.list.count; colour++) {
        if (!has_dots[colour])
            continue;
        fprintf(script, "%s$dots%zu with points notitle ps %g", separator, colour,
                scatter->dots.count > 1000 ? 0.25 : 0.7);
        put_style(script, colour);
        fputs(", keyentry with points", script);
        put_style(script, colour);
        fputs(" title ", script);
        put_quoted(script, scatter->colours.list.items[colour]);
        separator = ", ";
    }
    fputc('\n', script);
}

void plot_points(Spool *records, const TextList *panels, const TextList *colours, Picture picture) {
    Scatter scatter = {};
    for (size_t i = 0; i < spool_count(records); i++)
        if (record_is(spool_get(records, i), "example"))
            add_dot(&scatter, &records->view, panels, colours);
    size_t count = scatter.panels.list.count;
    if (!count)
        fail("no example has a `point`; `cluster-ch --project` adds one");
    Buffer *titles = allocate(count, sizeof *titles);
    for (size_t panel = 0; panel < count; panel++)
        buffer_add_text(&titles[panel], scatter.panels.list.items[panel]);
    for (size_t i = 0; i < spool_count(records); i++) {
        Record *score = spool_get(records, i);
        size_t panel = record_is(score, "score") && record_has_text(score, "metric", "ch")
                           ? names_find(&scatter.panels, labels_of(score, panels))
                           : NO_NAME;
        if (panel != NO_NAME)
            buffer_format(&titles[panel], " (CH %.1f)", record_need_number(score, "value"));
    }
    FILE *script = script_start(picture, count, count == 4 ? 2 : 3, 460);
    fputs("unset tics\nset key below samplen 1\n", script);
    for (size_t panel = 0; panel < count; panel++) {
        put_setting(script, "title", titles[panel].text);
        put_panel(script, &scatter, panel);
        buffer_free(&titles[panel]);
    }
    script_finish(script, picture);
    free(titles);
    free(scatter.dots.items);
    names_free(&scatter.panels);
    names_free(&scatter.colours);
}
