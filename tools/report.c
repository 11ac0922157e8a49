#include <unistd.h>

#include "base/files.h"
#include "report/plot.h"
#include "report/print.h"
#include "stream/reader.h"

typedef enum { TEXT, MARKDOWN, CSV, LATEX, SVG, PNG } Format;

static int format;
static TextList rows, columns, over, metrics, all_rows;
static const char *x_label, *title;
static Grid grid;

static Option options[] = {
    {"format", "FORMAT", "of the table or plot", .choice = &format,
     .choices = "text|markdown|csv|latex|svg|png", .fallback = "text"},
    {"metric", "NAMES", "only these metrics", .list = &metrics, .commas = true},
    {"rows", "LABELS", "the first labels of each row", .list = &rows, .commas = true},
    {"columns", "LABELS", "a column, or a curve, for each value of these labels", .list = &columns,
     .commas = true},
    {"over", "LABELS", "give the mean and standard deviation over these labels", .list = &over,
     .commas = true, .fallback = "seed"},
    {"x", "LABEL", "a plot's x axis (default: the first label of the rows)", .text = &x_label},
    {"title", "TEXT", "of a plot", .text = &title},
    {0},
};

static Command command = {
    .name = "report",
    .summary = "make tables and plots of scores",
    .operands = "[STREAM...]",
    .description =
        "Label scores with `pick --kind score --set method=transfer --set seed=1`. Every label "
        "that "
        "varies and is not named here gets its own rows, or panels of a plot. Without --columns, "
        "counts and intervals are shown too. Rates are percentages, except in CSV.",
    .reads = "streams with `score` records",
    .writes = "a table, or a picture drawn by gnuplot",
    .example =
        "report --metric tree --x fraction --columns method --format svg *.scores > curve.svg",
    .options = options,
};

static void read_scores(void) {
    Reader *reader = reader_open(&command.files);
    for (Record *record; (record = reader_next(reader));)
        if (record_is(record, "score") &&
            (!metrics.count || text_list_has(&metrics, record_need_text(record, "metric"))))
            spool_add(&grid.scores, record);
    reader_close(reader);
    for (size_t m = 0; m < metrics.count; m++) {
        size_t i = 0;
        while (i < spool_count(&grid.scores) &&
               !record_has_text(spool_get(&grid.scores, i), "metric", metrics.items[m]))
            i++;
        if (i && i == spool_count(&grid.scores))
            note("no score has the metric '%s'", metrics.items[m]);
    }
    if (!spool_count(&grid.scores))
        fail("the stream has no scores%s; `score` makes them",
             metrics.count ? " of that metric" : "");
}

int main(int argc, char **argv) {
    static void (*const printers[])(const Sheet *) = {print_text, print_markdown, print_csv,
                                                      print_latex};
    command_parse(&command, argc, argv);
    if (format == PNG && isatty(STDOUT_FILENO))
        fail_usage("redirect the picture to a file");
    if (x_label)
        PUSH(&all_rows, x_label);
    for (size_t i = 0; i < rows.count; i++)
        if (!text_list_has(&all_rows, rows.items[i]))
            PUSH(&all_rows, rows.items[i]);
    read_scores();
    grid_arrange(&grid, &all_rows, &columns, &over);

    if (format < SVG) {
        Sheet sheet = sheet_of(&grid, format == CSV);
        printers[format](&sheet);
        free(sheet.cells.items);
    } else if (grid.rows.fields.count) {
        plot_grid(&grid, format == PNG, title);
    } else {
        fail_usage("a plot needs --x LABEL");
    }
    output_flush(stdout, "standard output");
}
