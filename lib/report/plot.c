#include "report/plot.h"

#include <ctype.h>
#include <math.h>

#include "base/files.h"

enum { PANEL_WIDTH = 480, PANEL_HEIGHT = 400, PANELS_ACROSS = 3, MAX_PANELS = 60 };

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

// Every ASCII sign is written in octal, so gnuplot finds nothing to expand or run.
static void put_quoted(FILE *script, const char *text) {
    fputc('"', script);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        fprintf(script, ispunct(*byte) ? "\\%04o" : "%c", iscntrl(*byte) ? ' ' : *byte);
    fputc('"', script);
}

static void put_setting(FILE *script, const char *setting, const char *text) {
    fprintf(script, "set %s ", setting);
    put_quoted(script, text);
    fputc('\n', script);
}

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
        const Cell *cell = point->panel == panel ? grid_cell(plot->grid, point->row, column) : NULL;
        if (cell)
            fprintf(plot->script, "%.10g %.10g %.10g\n", point->x,
                    cell_scale(cell) * cell->spread.mean,
                    cell_scale(cell) * spread_deviation(cell->spread));
        any |= cell != NULL;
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

// gnuplot takes a tic's label as a format, and cuts it at 50 bytes, even inside a character.
static const char *tic_label(Arena *arena, const char *text) {
    enum { LONGEST = 40 };
    Buffer label = {0};
    for (; *text && (label.length < LONGEST || (*text & 0xc0) == 0x80); text++)
        buffer_format(&label, *text == '%' ? "%%%c" : "%c", *text);
    buffer_add_text(&label, *text ? "…" : "");
    return buffer_finish(&label, arena);
}

static void put_panel(Plot *plot, size_t panel) {
    // Okabe and Ito's colours, which stay distinct for colour-blind readers.
    static const char *const colours[] = {"0072b2", "009e73", "d55e00", "000000",
                                          "999999", "cc79a7", "e69f00", "56b4e9"};
    static const int marks[] = {7, 5, 9, 6, 4, 8, 13, 12, 11};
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
        fprintf(script, "%s$curve%zu with %s lc rgb '#%s' lw 1.5 pt %d ps 0.7 title ", separator,
                column, plot->categories.list.count ? "yerrorbars" : "yerrorlines",
                colours[column % LENGTH(colours)], marks[column % LENGTH(marks)]);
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
    for (size_t i = 0; i < categories->count; i++) {
        fputs(i ? ", " : "set xtics (", plot->script);
        put_quoted(plot->script, tic_label(&plot->grid->arena, categories->items[i]));
        fprintf(plot->script, " %zu%s", i, i + 1 == categories->count ? ")\n" : "");
    }
}

static void put_script(Plot *plot, bool as_png, const char *title) {
    size_t panels = plot->panels.list.count, across = min_size(max_size(panels, 1), PANELS_ACROSS);
    size_t down = (panels + across - 1) / across;
    fprintf(plot->script,
            "set encoding utf8\n"
            "set terminal %s size %zu,%zu noenhanced font 'sans,%d' background 'white'\n"
            "set grid\nset border 3\nset tics nomirror\nset errorbars 0.5\n",
            as_png ? "pngcairo" : "svg", (panels == 1 ? 3 : 2 * across) * PANEL_WIDTH / 2,
            down * PANEL_HEIGHT, as_png ? 10 : 13);
    put_x_axis(plot);
    put_y_axis(plot);
    fprintf(plot->script, "set multiplot layout %zu,%zu %s", down, across, title ? "title " : "");
    if (title)
        put_quoted(plot->script, title);
    fputc('\n', plot->script);
    for (size_t panel = 0; panel < panels; panel++)
        put_panel(plot, panel);
    fputs("unset multiplot\n", plot->script);
}

// gnuplot does not check what it writes, so the picture comes back through a pipe.
static void run_gnuplot(FILE *script) {
    char command[64], bytes[1 << 14];
    snprintf(command, sizeof command, "exec gnuplot --default-settings /dev/fd/%d", fileno(script));
    output_flush(script, "the plot's script");
    rewind(script);
    FILE *picture = popen(command, "r"); // the command holds no user's text
    for (size_t count; picture && (count = fread(bytes, 1, sizeof bytes, picture));)
        fwrite(bytes, 1, count, stdout);
    if (!picture || pclose(picture) != 0)
        fail("gnuplot failed; is it installed? `make setup` installs it");
}

void plot_grid(Grid *grid, bool as_png, const char *title) {
    Plot plot = {.grid = grid, .script = tmpfile()};
    if (!plot.script)
        fail("cannot make a temporary file for the plot's script");
    place_points(&plot);
    if (plot.panels.list.count > MAX_PANELS)
        fail("the plot would have %zu panels, and the limit is %d", plot.panels.list.count,
             MAX_PANELS);
    put_script(&plot, as_png, title);
    run_gnuplot(plot.script);
    fclose(plot.script);
    free(plot.points);
    free(plot.in_legend);
    names_free(&plot.panels);
    names_free(&plot.categories);
}
