#include "base/help.h"

#include <stdio.h>
#include <string.h>

#include "base/version.h"

// \& keeps a dot or an apostrophe at the start of a line from being a request.
static void print_roff(const char *before, const char *text) {
    printf("%s\\&", before);
    for (; *text; text++) {
        static const char special[] = "\\-'`\n";
        static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\n.PP\n\\&"};
        if (strchr(special, *text))
            fputs(escapes[strchr(special, *text) - special], stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

void print_manual(const Command *command) {
    Buffer label = {}, text = {};
    printf(".TH SEMPIPE-%s 1 \"\" \"sempipe %s\"\n.nh\n.ad l\n.SH NAME\nsempipe-%s \\- %s\n",
           command->name, SEMPIPE_VERSION, command->name, command->summary);
    printf(".SH SYNOPSIS\n.B sempipe %s\n[OPTION...]\n", command->name);
    if (command->operands)
        print_roff("", command->operands);
    print_roff(".SH DESCRIPTION\n", command->description ? command->description : "");
    print_roff(".TP\n.B Reads\n", command->reads);
    print_roff(".TP\n.B Writes\n", command->writes);
    puts(".SH OPTIONS");
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        describe_option(option, &label, &text);
        print_roff(".TP\n.B ", label.text + strspn(label.text, " "));
        print_roff("", text.text);
    }
    puts(".SH EXIT STATUS\n0, 1 for bad data or a failure, and 2 for bad usage.");
    print_roff(".SH EXAMPLE\n.EX\nPATH=$(sempipe path):$PATH\n", command->example);
    puts(".EE\n.SH SEE ALSO\n.BR sempipe (1)");
    buffer_free(&label);
    buffer_free(&text);
}

void print_words(const Command *command) {
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        printf("--%s %s\n", option->name, option->choices ? option->choices : "");
    puts("--help\n--version");
}
