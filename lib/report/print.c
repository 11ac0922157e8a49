#include "report/print.h"

#include <csv.h>
#include <ctype.h>
#include <utf8proc.h>

#include "base/utf8.h"

typedef void Escape(Buffer *out, char byte);

typedef struct {
    Escape *escape;
    const char *start, *between, *end;
    void (*after_header)(const Sheet *sheet, const size_t *widths);
} Layout;

static size_t display_width(const char *text) {
    size_t width = 0;
    for (int32_t point; (point = next_character(&text));)
        width += (size_t)utf8proc_charwidth(point);
    return width;
}

static const char *escaped(Buffer *out, const char *text, Escape *escape) {
    buffer_clear(out);
    for (; *text; text++)
        escape(out, (char)(iscntrl((unsigned char)*text) ? ' ' : *text));
    return out->text;
}

static void print_aligned(const Sheet *sheet, Layout layout) {
    Buffer cell = {}, line = {};
    size_t *widths = allocate(sheet->width, sizeof *widths);
    for (size_t column = 0; column < sheet->width; column++)
        for (size_t i = column; i < sheet->cells.count; i += sheet->width)
            widths[column] =
                max_size(widths[column],
                         display_width(escaped(&cell, sheet->cells.items[i], layout.escape)));
    for (size_t row = 0; row < sheet->height; row++) {
        buffer_clear(&line);
        for (size_t column = 0; column < sheet->width; column++) {
            const char *text =
                escaped(&cell, sheet->cells.items[row * sheet->width + column], layout.escape);
            int gap = (int)(widths[column] - display_width(text));
            bool is_label = column < sheet->label_columns;
            buffer_format(&line, "%s%*s%s%*s", column ? layout.between : layout.start,
                          is_label ? 0 : gap, "", text, is_label ? gap : 0, "");
        }
        while (!*layout.end && line.length && line.text[line.length - 1] == ' ')
            line.text[--line.length] = '\0';
        printf("%s%s\n", line.text, layout.end);
        if (row == 0 && layout.after_header)
            layout.after_header(sheet, widths);
    }
    free(widths);
    buffer_free(&cell);
    buffer_free(&line);
}

void print_text(const Sheet *sheet) {
    print_aligned(sheet, (Layout){buffer_add_char, "", "  ", "", nullptr});
}

static void escape_markdown(Buffer *out, char byte) {
    if (strchr("\\`*_[]<>|&~$", byte))
        buffer_add_char(out, '\\');
    buffer_add_char(out, byte);
}

static void print_markdown_rule(const Sheet *sheet, const size_t *widths) {
    for (size_t column = 0; column < sheet->width; column++) {
        putchar('|');
        for (size_t i = 0; i <= widths[column]; i++)
            putchar('-');
        putchar(column < sheet->label_columns ? '-' : ':');
    }
    puts("|");
}

void print_markdown(const Sheet *sheet) {
    print_aligned(sheet, (Layout){escape_markdown, "| ", " | ", " |", print_markdown_rule});
}

// A bracket or a star at the start of a row would be taken as part of the \\ before it.
static void escape_latex(Buffer *out, char byte) {
    static const char named[] = "\\~^<>|";
    static const char *const names[] = {"backslash", "asciitilde", "asciicircum",
                                        "less",      "greater",    "bar"};
    if (strchr(named, byte))
        buffer_format(out, "\\text%s{}", names[strchr(named, byte) - named]);
    else if (strchr("&%$#_{}", byte))
        buffer_format(out, "\\%c", byte);
    else
        buffer_format(out, strchr("[*", byte) ? "{%c}" : "%c", byte);
}

static void print_latex_rule(const Sheet *, const size_t *) {
    puts("\\hline");
}

void print_latex(const Sheet *sheet) {
    fputs("\\begin{tabular}{", stdout);
    for (size_t column = 0; column < sheet->width; column++)
        putchar(column < sheet->label_columns ? 'l' : 'r');
    puts("}\n\\hline");
    print_aligned(sheet, (Layout){escape_latex, "", " & ", " \\\\", print_latex_rule});
    puts("\\hline\n\\end{tabular}");
}

// A spreadsheet would run a label such as =1+1, unless an apostrophe comes first.
static void print_csv_label(const char *label) {
    const char *start = label + strspn(label, " \t\r\n");
    char *end;
    strtod(start, &end);
    bool is_number = !*end && !strpbrk(start, "iInNxX");
    Buffer text = {};
    buffer_format(&text, "%s%s", *start && strchr("=+-@", *start) && !is_number ? "'" : "", label);
    if (strpbrk(label, ",;\"\t\r\n"))
        csv_fwrite(stdout, text.text, text.length);
    else
        fputs(text.text, stdout);
    buffer_free(&text);
}

void print_csv(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->cells.count; i++) {
        print_csv_label(sheet->cells.items[i]);
        putchar((i + 1) % sheet->width ? ',' : '\n');
    }
}
