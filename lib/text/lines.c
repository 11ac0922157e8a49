#include "text/lines.h"

#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";

Lines lines_open(const char *path) {
    Lines lines = {.file = input_open(path), .place = {.source = input_name(path)}};
    // Only the pages that lines reach are ever touched.
    lines.line.text = reserve(nullptr, &lines.line.capacity, MAX_LINE_BYTES + 1, 1);
    return lines;
}

static char *make_room(Lines *lines, size_t length) {
    Buffer *line = &lines->line;
    bool is_json = lines->allows_json && (line->text[0] == '{' || line->text[0] == '[');
    size_t limit = is_json ? MAX_JSON_LINE_BYTES : MAX_LINE_BYTES;
    if (length >= limit)
        fail_at(lines->place, "the line is longer than the limit of %zu MiB", limit >> 20);
    return line->text = reserve(line->text, &line->capacity, length + MAX_LINE_BYTES + 1, 1);
}

char *lines_next(Lines *lines) {
    char *text = lines->line.text;
    size_t length = 0;
    int byte = getc_unlocked(lines->file);
    if (byte == '\n' && lines->after_return)
        byte = getc_unlocked(lines->file);
    lines->place.number += byte != EOF;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(lines->file)) {
        if (length && length % MAX_LINE_BYTES == 0)
            text = make_room(lines, length);
        text[length++] = (char)byte;
    }
    if (ferror(lines->file))
        fail("cannot read %s: %s", lines->place.source, strerror(errno));
    if (byte == EOF && !length)
        return nullptr;
    lines->after_return = byte == '\r';
    text[length] = '\0';
    if (!utf8_is_text(text, length))
        fail_at(lines->place, "not UTF-8 text; save the file as UTF-8");

    size_t mark = strlen(byte_order_mark); // on any line, since files get joined with `cat`
    if (strncmp(text, byte_order_mark, mark) == 0) {
        length -= mark;
        memmove(text, text + mark, length + 1);
    }
    lines->line.length = length;
    return text;
}

char *lines_next_filled(Lines *lines) {
    char *line;
    while ((line = lines_next(lines)) && !line[strspn(line, " \t\f\v")]) {
    }
    return line;
}

void lines_close(Lines *lines) {
    input_close(lines->file);
    buffer_free(&lines->line);
}
