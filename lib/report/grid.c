#include "report/grid.h"

#include <math.h>

#include "base/options.h"
#include "stream/example.h"
#include "stream/json.h"
#include "stream/score.h"

enum { MAX_LABELS = 100, MAX_CELLS = 10000000 };

static void find_labels(Grid *grid, TextList *labels, Names *rate_metrics) {
    for (size_t i = 0; i < spool_count(&grid->scores); i++) {
        Record *score = spool_get(&grid->scores, i);
        if (!isfinite(record_need_number(score, "value")))
            fail_at(score->place, "the score's value is not finite");
        const char *metric = record_need_text(score, "metric");
        if (record_get(score, "total"))
            names_add(rate_metrics, metric);
        for (size_t f = 0; f < score->fields.count; f++) {
            const char *field = value_as_text(score, &score->fields.items[f].key, "a key");
            if (is_score_label(field) && !text_list_has(labels, field))
                PUSH(labels, arena_copy(&grid->arena, field));
            if (labels->count > MAX_LABELS)
                fail_at(score->place, "the scores have more than the limit of %d labels",
                        MAX_LABELS);
        }
    }
}

static bool varies(Grid *grid, const char *field) {
    const char *first = arena_copy(&grid->arena, record_format(spool_get(&grid->scores, 0), field));
    for (size_t i = 1; i < spool_count(&grid->scores); i++)
        if (strcmp(first, record_format(spool_get(&grid->scores, i), field)) != 0)
            return true;
    return false;
}

static void name_fields(Axis *axis, const TextList *fields, const TextList *labels) {
    for (size_t i = 0; i < fields->count; i++) {
        if (!text_list_has(labels, fields->items[i]))
            fail("no score has the label '%s'; `pick --kind score --set %s=...` adds one",
                 fields->items[i], fields->items[i]);
        PUSH(&axis->fields, fields->items[i]);
    }
}

static size_t place_on(Grid *grid, Axis *axis, Record *score) {
    const char **labels = arena_allocate(&score->arena, axis->fields.count, sizeof *labels);
    Buffer key = {};
    for (size_t i = 0; i < axis->fields.count; i++) {
        labels[i] = record_format(score, axis->fields.items[i]);
        buffer_format(&key, "%zu:%s", strlen(labels[i]), labels[i]);
    }
    size_t position = names_add(&axis->keys, buffer_finish(&key, &score->arena));
    if (position == axis_size(axis)) {
        const char **copies = arena_allocate(&grid->arena, axis->fields.count, sizeof *copies);
        for (size_t i = 0; i < axis->fields.count; i++)
            copies[i] = arena_copy(&grid->arena, labels[i]);
        PUSH(&axis->labels, copies);
    }
    return position;
}

typedef struct {
    char text[48];
} CellKey;

static CellKey cell_key(size_t row, size_t column) {
    CellKey key;
    snprintf(key.text, sizeof key.text, "%zu,%zu", row, column);
    return key;
}

void grid_arrange(Grid *grid, const TextList *rows, const TextList *columns, const TextList *over) {
    TextList labels = {};
    Names rate_metrics = {}, runs = {};
    find_labels(grid, &labels, &rate_metrics);
    name_fields(&grid->rows, rows, &labels);
    name_fields(&grid->columns, columns, &labels);
    for (size_t i = 0; i < labels.count; i++) {
        const char *field = labels.items[i];
        bool is_placed = text_list_has(rows, field) || text_list_has(columns, field) ||
                         text_list_has(over, field);
        bool must_show = is_one_of(columns->count ? "oracle" : "oracle|metric", field);
        if (!is_placed && (must_show || varies(grid, field)))
            PUSH(&grid->rows.fields, field);
    }

    for (size_t i = 0; i < spool_count(&grid->scores); i++) {
        Record *score = spool_get(&grid->scores, i);
        size_t row = place_on(grid, &grid->rows, score),
               column = place_on(grid, &grid->columns, score);
        size_t number = names_add(&grid->cell_keys, cell_key(row, column).text);
        if (number == grid->cells.count)
            PUSH(&grid->cells, (Cell){});
        Buffer run = {};
        buffer_format(&run, "%zu\t%s", number, example_key(score, over));
        if (names_add(&runs, buffer_finish(&run, &score->arena)) != i)
            fail_at(score->place,
                    "an earlier score has the same labels; to average runs, label each with `pick "
                    "--kind score --set %s=N`",
                    over->items[0]);
        Cell *cell = &grid->cells.items[number];
        spread_add(&cell->spread, record_need_number(score, "value"));
        cell->record = i;
        cell->is_rate = names_find(&rate_metrics, record_need_text(score, "metric")) != NO_NAME;
    }
    if (axis_size(&grid->rows) * axis_size(&grid->columns) > MAX_CELLS)
        fail("the table would have more than the limit of %d cells", MAX_CELLS);
    free(labels.items);
    names_free(&rate_metrics);
    names_free(&runs);
}

const Cell *grid_cell(const Grid *grid, size_t row, size_t column) {
    size_t number = names_find(&grid->cell_keys, cell_key(row, column).text);
    return number == NO_NAME ? nullptr : &grid->cells.items[number];
}

const char *axis_title(Grid *grid, const Axis *axis, size_t position, size_t first) {
    Buffer title = {};
    for (size_t i = first; i < axis->fields.count; i++) {
        const char *label = axis->labels.items[position][i];
        if (*label)
            buffer_format(&title, "%s%s", title.length ? ", " : "",
                          strcmp(label, "true") == 0 ? axis->fields.items[i] : label);
    }
    return buffer_finish(&title, &grid->arena);
}
