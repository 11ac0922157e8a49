#include <unistd.h>

#include "base/files.h"
#include "report/page.h"
#include "report/plot.h"
#include "report/print.h"
#include "stream/reader.h"

typedef enum { TEXT, MARKDOWN, CSV, LATEX, SVG, PNG, HTML } Format;
typedef enum { CURVES, POINTS, ATTENTION } Plot;

static int format, plot;
static size_t most_errors, errors;
static TextList rows, columns, over, metrics, all_rows, other_pages;
static const char *x_label, *title;
static Grid grid;
static Spool examples; // to plot, or to show as errors

static Option options[] = {
    {"format", "FORMAT", "of the table or plot", .choice = &format,
     .choices = "text|markdown|csv|latex|svg|png|html", .fallback = "text"},
    {"metric", "NAMES", "only these metrics", .list = &metrics, .commas = true},
    {"rows", "LABELS", "the first labels of each row", .list = &rows, .commas = true},
    {"columns", "LABELS", "a column, or a curve, for each value of these labels", .list = &columns,
     .commas = true},
    {"over", "LABELS", "give the mean and standard deviation over these labels", .list = &over,
     .commas = true, .fallback = "seed"},
    {"x", "LABEL", "a plot's x axis (default: the first label of the rows)", .text = &x_label},
    {"title", "TEXT", "of a plot or a page", .text = &title},
    {"plot", nullptr,
     "scores as curves; each example's `point`, with panels by --rows and colours by --columns "
     "(default: domain); or its `attention`",
     .choice = &plot, .choices = "curves|points|attention", .fallback = "curves"},
    {"errors", "N", "a page shows this many of the examples that `score` found wrong",
     .integer = &most_errors, .max = 1e6, .fallback = "50"},
    {"append", "PAGE", "end the page with the contents of another; may be repeated",
     .list = &other_pages, .is_path = true},
    {},
};

static Command command = {
    .name = "report",
    .summary = "make tables and plots of scores",
    .operands = "[STREAM...]",
    .description =
        "Label scores with `pick --kind score --set method=transfer --set seed=1`. Every label "
        "that "
        "varies and is not named here gets its own rows, or panels of a plot. Without --columns, "
        "counts and intervals are shown too. Rates are percentages, except in CSV. An HTML page "
        "holds the table, with --x the curves, and the errors with their differing tokens marked.",
    .reads = "streams with `score` records",
    .writes = "a table, a picture drawn by gnuplot, or a page that needs no other file",
    .example =
        "report --metric tree --x fraction --columns method --format svg *.scores > curve.svg",
    .options = options,
};

static bool is_to_show(Record *record) {
    if (!record_is(record, "example"))
        return plot == POINTS && record_is(record, "score");
    if (plot != CURVES)
        return record_get(record, plot == POINTS ? "point" : "attention");
    return format == HTML && record_get(record, "tree") && !record_has(record, "tree") &&
           ++errors <= most_errors;
}

static void read_input() {
    Reader *reader = reader_open(&command.files);
    for (Record *record; (record = reader_next(reader));) {
        record_remove(record, "vector");
        if (is_to_show(record))
            spool_add(&examples, record);
        else if (record_is(record, "score") &&
                 (!metrics.count || text_list_has(&metrics, record_need_text(record, "metric"))))
            spool_add(&grid.scores, record);
    }
    reader_close(reader);
}

static void arrange_scores() {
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
    if (x_label)
        PUSH(&all_rows, x_label);
    for (size_t i = 0; i < rows.count; i++)
        if (!text_list_has(&all_rows, rows.items[i]))
            PUSH(&all_rows, rows.items[i]);
    grid_arrange(&grid, &all_rows, &columns, &over);
}

static void draw(Picture picture) {
    if (plot == POINTS && !columns.count)
        PUSH(&columns, "domain");
    if (plot == POINTS)
        plot_points(&examples, &rows, &columns, picture);
    else if (plot == ATTENTION)
        plot_attention(&examples, &rows, picture);
    else if (grid.rows.fields.count)
        plot_curves(&grid, picture);
    else
        fail_usage("a plot needs --x LABEL");
}

static void print_sheet(void print(const Sheet *)) {
    Sheet sheet = sheet_of(&grid, format == CSV);
    print(&sheet);
    free(sheet.cells.items);
}

static void print_page() {
    char *bytes = nullptr;
    size_t length = 0;
    Picture picture = {open_memstream(&bytes, &length), .is_png = plot == POINTS};
    if (!picture.file)
        fail("out of memory");
    if (plot != CURVES || x_label)
        draw(picture);
    fclose(picture.file);
    page_start(title);
    if (length)
        page_picture(bytes, length, picture.is_png);
    free(bytes);
    if (plot == CURVES) {
        print_sheet(page_table);
        page_errors(&examples, errors);
    }
    page_finish(&other_pages);
}

int main(int argc, char **argv) {
    static void (*const printers[])(const Sheet *) = {print_text, print_markdown, print_csv,
                                                      print_latex};
    command_parse(&command, argc, argv);
    if (format == PNG && isatty(STDOUT_FILENO))
        fail_usage("redirect the picture to a file");
    if (plot != CURVES && format < SVG)
        fail_usage("--plot needs --format svg, png or html");
    if (other_pages.count && format != HTML)
        fail_usage("--append needs --format html");
    read_input();
    if (plot == CURVES)
        arrange_scores();
    if (format == HTML)
        print_page();
    else if (format < SVG)
        print_sheet(printers[format]);
    else
        draw((Picture){stdout, format == PNG, title});
    output_flush(stdout, "standard output");
}
