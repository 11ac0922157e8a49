// Command lines. An option is declared once; parsing, --help and provenance all read its row.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

typedef struct {
    const char *name;     // without the dashes; null ends a table
    const char *argument; // as --help shows it: "N", "FILE"
    const char *help;

    // Where the value goes. Exactly one is set.
    bool *flag;
    size_t *integer;
    double *number;
    int *choice; // a position in `choices`
    const char **text;
    TextList *list; // may be given many times

    const char *fallback; // the default, as a user would type it
    double min, max;      // for an integer or a number
    const char *choices;  // "a|b|c", for a choice, a text or a list
    bool commas;          // a list also takes "a,b"
    bool is_path;         // kept out of provenance

    bool given;     // on the command line
    bool has_value; // given, or filled from a default
} Option;

typedef struct {
    const char *name;
    const char *summary;     // one line
    const char *operands;    // as --help shows them: "[STREAM...]"; null if there are none
    const char *description; // paragraphs, which --help wraps
    const char *reads, *writes;
    const char *example;
    Option *options;
    Option *more_options; // a second table, shared between tools

    TextList files; // the operands given
} Command;

// Fills in the options. Answers --help and --version, and exits with 2 on bad usage.
// Make the Command and its lists static: they last as long as the tool.
void command_parse(Command *command, int argc, char **argv);

// The options of both tables by position; null after the last.
Option *command_option(const Command *command, size_t position);

bool command_given(const Command *command, const char *name);

// Exits with 2 if both options were given.
void command_forbid_both(const Command *command, const char *first, const char *second);

// Null if the table has no such option.
Option *option_find(Option *table, const char *name);

// Stores a value as a user would type it. Returns false if it is not valid for the option.
bool option_set(Option *option, const char *text);

// Adds the value of an integer, a number or a choice, as a user would type it.
void option_format(Buffer *out, const Option *option);

bool text_list_has(const TextList *list, const char *text);

// The position of `text` in "a|b|c", or -1.
int choice_position(const char *choices, const char *text);

// The same for a text in any letter case. The choices are in lower case.
int position_in_any_case(const char *choices, const char *text);

static inline bool is_one_of(const char *choices, const char *text) {
    return position_in_any_case(choices, text) >= 0;
}
