#include "report/sheet.h"

#include <math.h>

#include "stream/json.h"

// What a table without --columns adds for a cell of one score.
static const char *const details[] = {"correct", "total",  "low", "high",
                                      "wins",    "losses", "p",   "threshold"};

typedef struct {
    Grid *grid;
    Sheet sheet;
    bool for_programs, shows_runs, marks_percent;
    bool shows_detail[LENGTH(details)];
    Buffer text;
} Builder;

static void end_cell(Builder *builder) {
    PUSH(&builder->sheet.cells, buffer_finish(&builder->text, &builder->grid->arena));
}

static void add_text(Builder *builder, const char *text, const char *suffix) {
    buffer_format(&builder->text, "%s%s", text, suffix);
    end_cell(builder);
}

static void format_figure(Builder *builder, const Cell *cell, double value) {
    if (builder->for_programs)
        buffer_format(&builder->text, "%.10g", value);
    else if (cell->is_rate)
        buffer_format(&builder->text, "%.1f", 100 * value);
    else if (value == floor(value) && fabs(value) < 1e15)
        buffer_format(&builder->text, "%.0f", value);
    else
        buffer_format(&builder->text, fabs(value) < 1 ? "%.3g" : "%.2f", value);
}

static void add_mean(Builder *builder, const Cell *cell) {
    if (cell)
        format_figure(builder, cell, cell->spread.mean);
    if (builder->for_programs)
        end_cell(builder);
    if (cell && cell->spread.count > 1) {
        buffer_add_text(&builder->text, builder->for_programs ? "" : " ± ");
        format_figure(builder, cell, spread_deviation(cell->spread));
    }
    add_text(builder, "", cell && cell->is_rate && builder->marks_percent ? "%" : "");
}

static const Value *detail_of(Builder *builder, const Cell *cell, size_t which) {
    if (cell->spread.count > 1)
        return nullptr;
    return record_get(spool_get(&builder->grid->scores, cell->record), details[which]);
}

static void add_details(Builder *builder, const Cell *cell) {
    if (builder->shows_runs) {
        buffer_format(&builder->text, "%zu", cell->spread.count);
        end_cell(builder);
    }
    for (size_t i = 0; i < LENGTH(details); i++) {
        const Value *value = builder->shows_detail[i] ? detail_of(builder, cell, i) : nullptr;
        bool is_bound = is_one_of("low|high", details[i]);
        if (value)
            format_figure(builder, is_bound ? cell : &(Cell){},
                          value_as_number(&builder->grid->scores.view, value, details[i]));
        if (builder->shows_detail[i])
            end_cell(builder);
    }
}

static void add_header(Builder *builder) {
    Grid *grid = builder->grid;
    for (size_t i = 0; i < grid->rows.fields.count; i++)
        add_text(builder, grid->rows.fields.items[i], "");
    for (size_t column = 0; column < axis_size(&grid->columns); column++) {
        const char *title = axis_title(grid, &grid->columns, column, 0);
        add_text(builder, *title ? title : "value", "");
        if (builder->for_programs)
            add_text(builder, title, *title ? " sd" : "sd");
    }
    if (builder->shows_runs)
        add_text(builder, "runs", "");
    for (size_t i = 0; i < LENGTH(details); i++)
        if (builder->shows_detail[i])
            add_text(builder, details[i], "");
    builder->sheet.width = builder->sheet.cells.count;
}

Sheet sheet_of(Grid *grid, bool for_programs) {
    Builder builder = {
        grid, {.label_columns = grid->rows.fields.count}, .for_programs = for_programs};
    bool is_list = !grid->columns.fields.count;
    for (const Cell *cell = grid->cells.items; cell < grid->cells.items + grid->cells.count;
         cell++) {
        builder.marks_percent |= !for_programs && (is_list || !cell->is_rate);
        builder.shows_runs |= is_list && cell->spread.count > 1;
        for (size_t i = 0; is_list && i < LENGTH(details); i++)
            builder.shows_detail[i] |= detail_of(&builder, cell, i) != nullptr;
    }
    add_header(&builder);
    for (size_t row = 0; row < axis_size(&grid->rows); row++) {
        for (size_t i = 0; i < grid->rows.fields.count; i++)
            PUSH(&builder.sheet.cells, grid->rows.labels.items[row][i]);
        for (size_t column = 0; column < axis_size(&grid->columns); column++)
            add_mean(&builder, grid_cell(grid, row, column));
        if (is_list)
            add_details(&builder, grid_cell(grid, row, 0));
    }
    builder.sheet.height = axis_size(&grid->rows) + 1;
    return builder.sheet;
}
