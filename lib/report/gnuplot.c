#include "report/gnuplot.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/files.h"
#include "base/memory.h"

enum { PANEL_WIDTH = 480, MAX_PANELS = 60, LONGEST_TIC = 40 };

// Every ASCII sign is written in octal, so gnuplot finds nothing to expand or run.
void put_quoted(FILE *script, const char *text) {
    fputc('"', script);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        fprintf(script, ispunct(*byte) ? "\\%04o" : "%c", iscntrl(*byte) ? ' ' : *byte);
    fputc('"', script);
}

void put_setting(FILE *script, const char *setting, const char *text) {
    fprintf(script, "set %s ", setting);
    put_quoted(script, text);
    fputc('\n', script);
}

// gnuplot takes a tic's label as a format, and cuts it at 50 bytes, even inside a character.
void put_tics(FILE *script, const char *axis, const char *const *labels, size_t count) {
    Buffer label = {};
    for (size_t i = 0; i < count; i++) {
        const char *text = labels[i];
        buffer_clear(&label);
        for (; *text && (label.length < LONGEST_TIC || (*text & 0xc0) == 0x80); text++)
            buffer_format(&label, *text == '%' ? "%%%c" : "%c", *text);
        buffer_add_text(&label, *text ? "…" : "");
        fprintf(script, i ? ", " : "set %s (", axis);
        put_quoted(script, label.text);
        fprintf(script, " %zu%s", i, i + 1 == count ? ")\n" : "");
    }
    buffer_free(&label);
}

void put_style(FILE *script, size_t series) {
    // Okabe and Ito's colours, which stay distinct for colour-blind readers.
    static const char *const colours[] = {"0072b2", "009e73", "d55e00", "000000",
                                          "999999", "cc79a7", "e69f00", "56b4e9"};
    static const int marks[] = {7, 5, 9, 6, 4, 8, 13, 12, 11};
    fprintf(script, " lc rgb '#%s' pt %d", colours[series % LENGTH(colours)],
            marks[series % LENGTH(marks)]);
}

FILE *script_start(Picture picture, size_t panels, size_t across, size_t panel_height) {
    if (panels > MAX_PANELS)
        fail("the plot would have %zu panels, and the limit is %d", panels, MAX_PANELS);
    FILE *script = tmpfile();
    if (!script)
        fail("cannot make a temporary file for the plot's script");
    across = min_size(max_size(panels, 1), across);
    size_t down = (panels + across - 1) / across;
    fprintf(script,
            "set encoding utf8\n"
            "set terminal %s size %zu,%zu noenhanced font 'sans,%d' background 'white'\n"
            "set border 3\nset tics nomirror\nset multiplot layout %zu,%zu %s",
            picture.is_png ? "pngcairo" : "svg", (panels == 1 ? 3 : 2 * across) * PANEL_WIDTH / 2,
            down * panel_height, picture.is_png ? 10 : 13, down, across,
            picture.title ? "title " : "");
    if (picture.title)
        put_quoted(script, picture.title);
    fputc('\n', script);
    return script;
}

// gnuplot does not check what it writes, so the picture comes back through a pipe.
void script_finish(FILE *script, Picture picture) {
    char command[64], bytes[1 << 14];
    snprintf(command, sizeof command, "exec gnuplot --default-settings /dev/fd/%d", fileno(script));
    fputs("unset multiplot\n", script);
    output_flush(script, "the plot's script");
    // NOLINTNEXTLINE(bugprone-command-processor): the command holds no user's text
    FILE *drawn = fseek(script, 0, SEEK_SET) == 0 ? popen(command, "r") : nullptr;
    for (size_t count; drawn && (count = fread(bytes, 1, sizeof bytes, drawn));)
        fwrite(bytes, 1, count, picture.file);
    if (!drawn || pclose(drawn) != 0)
        fail("gnuplot failed; is it installed? `make setup` installs it");
    fclose(script);
}
