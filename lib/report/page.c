#include "report/page.h"

#include <ctype.h>

#include "base/files.h"
#include "form/difference.h"
#include "stream/json.h"
#include "text/form_tokens.h"

#define CONTENTS_START "<main>\n"
#define CONTENTS_END "</main>\n"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { font: 16px/1.4 sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em }\n"
    "h1 { font-size: 1.4em; margin-top: 1.5em } h2 { font-size: 1.1em }\n"
    "img { max-width: 100% } section { overflow-x: auto }\n"
    "table { border-collapse: collapse; margin-bottom: 1em }\n"
    "th, td { padding: .2em .7em; border-bottom: 1px solid #ddd; text-align: left }\n"
    ".figure { text-align: right; white-space: nowrap }\n"
    "dt { margin-top: .8em } dd { font: 14px monospace; overflow-wrap: anywhere }\n"
    "dd b { display: inline-block; width: 6em; font-weight: normal; color: #555 }\n"
    "ins { background: #c8eedd; text-decoration: none }\n"
    "del { background: #fbd5bb; text-decoration: none }\n"
    "</style>\n";

static void put_bytes(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (strchr("&<>\"'\n", text[i]))
            printf("&#%d;", text[i]);
        else
            putchar_unlocked(text[i]);
}

static void put_element(const char *tag, const char *attributes, const char *text) {
    printf("<%s%s>", tag, attributes);
    put_bytes(text, strlen(text));
    printf("</%s>", tag);
}

void page_start(const char *title) {
    fputs(head, stdout);
    put_element("title", "", title ? title : "sempipe report");
    fputs("\n" CONTENTS_START "<section>\n", stdout);
    if (title)
        put_element("h1", "", title);
}

void page_table(const Sheet *sheet) {
    puts("<table>");
    for (size_t i = 0; i < sheet->cells.count; i++) {
        size_t column = i % sheet->width;
        fputs(column ? "" : "<tr>", stdout);
        put_element(i < sheet->width ? "th" : "td",
                    column < sheet->label_columns ? "" : " class=\"figure\"",
                    sheet->cells.items[i]);
        fputs(column + 1 < sheet->width ? "" : "</tr>\n", stdout);
    }
    puts("</table>");
}

void page_picture(const char *bytes, size_t length, bool is_png) {
    printf("<img alt=\"plot\" src=\"data:image/%s,", is_png ? "png" : "svg+xml");
    for (const unsigned char *byte = (const unsigned char *)bytes; length--; byte++)
        printf(isalnum(*byte) ? "%c" : "%%%02X", *byte);
    puts("\">");
}

static void put_marked(const char *label, const char *form, const bool *differs, const char *tag) {
    printf("<dd><b>%s</b> ", label);
    size_t end = 0;
    for (FormScanner scanner = {.form = form}; form_next(&scanner); differs++) {
        put_bytes(form + end, scanner.token.start - end);
        end = scanner.token.end;
        if (*differs)
            printf("<%s>", tag);
        put_bytes(form + scanner.token.start, end - scanner.token.start);
        if (*differs)
            printf("</%s>", tag);
    }
    puts("</dd>");
}

void page_errors(Spool *examples, size_t total) {
    if (!spool_count(examples))
        return;
    printf("<h2>%zu error%s", total, plural(total));
    if (spool_count(examples) < total)
        printf(": the first %zu", spool_count(examples));
    puts("</h2>\n<dl>");
    for (size_t i = 0; i < spool_count(examples); i++) {
        Record *example = spool_get(examples, i);
        const char *gold = record_format(example, "form"),
                   *prediction = record_format(example, "prediction");
        Difference difference = form_difference(&example->arena, gold, prediction);
        put_element("dt", "", record_format(example, "question"));
        put_marked("gold", gold, difference.only_first, "ins");
        put_marked("predicted", prediction, difference.only_second, "del");
    }
    puts("</dl>");
}

static void put_contents(const char *path) {
    FILE *file = input_open(path);
    char *line = nullptr;
    size_t capacity = 0;
    bool inside = false, ended = false;
    while (!ended && getline(&line, &capacity, file) > 0) {
        ended = inside && strcmp(line, CONTENTS_END) == 0;
        if (inside && !ended)
            fputs(line, stdout);
        inside |= strcmp(line, CONTENTS_START) == 0;
    }
    if (!ended)
        fail("%s is not a whole page from `report --format html`", path);
    free(line);
    input_close(file);
}

void page_finish(const TextList *others) {
    puts("</section>");
    for (size_t i = 0; i < others->count; i++)
        put_contents(others->items[i]);
    fputs(CONTENTS_END "</html>\n", stdout);
}
