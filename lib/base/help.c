#include "base/help.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"

enum { WIDTH = 80, OPTION_COLUMN = 24, STREAM_COLUMN = 8 };

// Prints `label`, then `text` wrapped at `indent`. Newlines in the text are kept.
static void print_wrapped(const char *label, size_t indent, const char *text) {
    size_t column = strlen(label);
    fputs(label, stdout);
    bool must_break = column && column >= indent;
    while (*text) {
        size_t length = strcspn(text, " \n");
        if (must_break || (column > indent && column + 1 + length > WIDTH)) {
            putchar('\n');
            column = 0;
        }
        size_t gap = column > indent ? 1 : indent - column;
        printf("%*s%.*s", (int)gap, "", (int)length, text);
        column += gap + length;
        must_break = text[length] == '\n';
        text += length + (text[length] != '\0');
    }
    putchar('\n');
}

void describe_option(const Option *option, Buffer *label, Buffer *text) {
    buffer_clear(label);
    buffer_clear(text);
    buffer_format(label, "  --%s", option->name);
    if (!option->flag)
        buffer_add_token(label, option->argument ? option->argument : option->choices);
    buffer_add_text(text, option->help);
    if (option->choices && option->argument)
        buffer_format(text, " [%s]", option->choices);
    if (option->integer || option->number)
        buffer_format(text, " [%.10g to %.10g]", option->min, option->max);
    if (option->fallback)
        buffer_format(text, " (default: %s)", option->fallback);
}

void print_help(const Command *command) {
    printf("%s: %s\n\nUsage: %s [OPTION...]%s%s\n\n", command->name, command->summary,
           command->name, command->operands ? " " : "", command->operands ? command->operands : "");
    if (command->description) {
        print_wrapped("", 0, command->description);
        putchar('\n');
    }
    print_wrapped("Reads:", STREAM_COLUMN, command->reads);
    print_wrapped("Writes:", STREAM_COLUMN, command->writes);
    puts("\nOptions:");
    Buffer label = {}, text = {};
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        describe_option(option, &label, &text);
        print_wrapped(label.text, OPTION_COLUMN, text.text);
    }
    buffer_free(&label);
    buffer_free(&text);
    print_wrapped("  -h, --help", OPTION_COLUMN, "show this help");
    print_wrapped("  --version", OPTION_COLUMN, "show the version");
    printf("\nExample:\n  %s\n", command->example);
}
