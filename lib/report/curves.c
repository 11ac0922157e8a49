#include "report/plot.h"

#include <math.h>

typedef struct {
    size_t row, panel;
    double x;
} Point;

typedef struct {
    Grid *grid;
    FILE *script;
    Names panels, categories; // no categories if every x is a number
    Point *points;
    bool *in_legend; // for each column
} Plot;

static int leftmost_first(const void *a, const void *b) {
    const Point *p = a, *q = b;
    return (p->x != q->x ? p->x < q->x : p->row < q->row) ? -1 : 1;
}

static void place_points(Plot *plot) {
    const Axis *rows = &plot->grid->rows;
    bool all_numbers = true;
    plot->points = allocate(axis_size(rows), sizeof(Point));
    for (size_t row = 0; row < axis_size(rows); row++) {
        const char *label = rows->labels.items[row][0];
        char *end;
        double x = strtod(label, &end);
        all_numbers &= *label && !*end && isfinite(x);
        plot->points[row] =
            (Point){row, names_add(&plot->panels, axis_title(plot->grid, rows, row, 1)), x};
    }
    for (size_t row = 0; !all_numbers && row < axis_size(rows); row++)
        plot->points[row].x = (double)names_add(&plot->categories, rows->labels.items[row][0]);
    qsort(plot->points, axis_size(rows), sizeof(Point), leftmost_first);
}

// False if the panel has no point of this column.
static bool put_curve(Plot *plot, size_t panel, size_t column) {
    bool any = false;
    fprintf(plot->script, "$curve%zu << END\n", column);
    for (const Point *point = plot->points; point < plot->points + axis_size(&plot->grid->rows);
         point++) {
        const Cell *cell =
            point->panel == panel ? grid_cell(plot->grid, point->row, column) : nullptr;
        if (cell)
            fprintf(plot->script, "%.10g %.10g %.10g\n", point->x,
                    cell_scale(cell) * cell->spread.mean,
                    cell_scale(cell) * spread_deviation(cell->spread));
        any |= cell != nullptr;
    }
    fputs("END\n", plot->script);
    return any;
}

// One scale for all panels, which takes in zero.
static void put_y_axis(const Plot *plot) {
    const Grid *grid = plot->grid;
    double low = 0, high = 0;
    bool all_rates = true;
    for (const Cell *cell = grid->cells.items; cell < grid->cells.items + grid->cells.count;
         cell++) {
        low = fmin(low, cell_scale(cell) * (cell->spread.mean - spread_deviation(cell->spread)));
        high = fmax(high, cell_scale(cell) * (cell->spread.mean + spread_deviation(cell->spread)));
        all_rates &= cell->is_rate;
    }
    put_setting(plot->script, "ylabel", all_rates ? "%" : "value");
    fprintf(plot->script, "set yrange [%.10g:%.10g]\n", low,
            high > low ? high + (high - low) / 20 : 1);
}

static void put_panel(Plot *plot, size_t panel) {
    Grid *grid = plot->grid;
    FILE *script = plot->script;
    bool *has_curve = allocate(axis_size(&grid->columns), sizeof *has_curve);
    for (size_t column = 0; column < axis_size(&grid->columns); column++)
        has_curve[column] = put_curve(plot, panel, column);
    put_setting(script, "title", plot->panels.list.items[panel]);
    // A legend serves the later panels too, unless they have other curves.
    bool is_same = panel && memcmp(has_curve, plot->in_legend, axis_size(&grid->columns)) == 0;
    fputs(is_same ? "unset key\n" : "set key bottom right\n", script);
    free(plot->in_legend);
    plot->in_legend = has_curve;
    const char *separator = "plot ";
    for (size_t column = 0; column < axis_size(&grid->columns); column++) {
        if (!has_curve[column])
            continue;
        fprintf(script, "%s$curve%zu with %s lw 1.5 ps 0.7", separator, column,
                plot->categories.list.count ? "yerrorbars" : "yerrorlines");
        put_style(script, column);
        fputs(" title ", script);
        put_quoted(script, axis_title(grid, &grid->columns, column, 0));
        separator = ", ";
    }
    fputc('\n', script);
}

static void put_x_axis(Plot *plot) {
    put_setting(plot->script, "xlabel", plot->grid->rows.fields.items[0]);
    const TextList *categories = &plot->categories.list;
    double low = plot->points[0].x, high = plot->points[axis_size(&plot->grid->rows) - 1].x;
    double margin = categories->count || low == high ? 0.5 + fabs(low) / 10 : (high - low) / 20;
    fprintf(plot->script, "set xrange [%.10g:%.10g]\n", low - margin, high + margin);
    put_tics(plot->script, "xtics", categories->items, categories->count);
}

void plot_curves(Grid *grid, Picture picture) {
    Plot plot = {.grid = grid};
    place_points(&plot);
    plot.script = script_start(picture, plot.panels.list.count, 3, 400);
    fputs("set grid\nset errorbars 0.5\n", plot.script);
    put_x_axis(&plot);
    put_y_axis(&plot);
    for (size_t panel = 0; panel < plot.panels.list.count; panel++)
        put_panel(&plot, panel);
    script_finish(plot.script, picture);
    free(plot.points);
    free(plot.in_legend);
    names_free(&plot.panels);
    names_free(&plot.categories);
}
