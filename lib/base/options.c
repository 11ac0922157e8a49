#include "base/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/files.h"
#include "base/help.h"
#include "base/utf8.h"
#include "base/version.h"

enum { HELP = 'h', VERSION = 256, FIRST_OPTION };

static Arena list_items;

Option *command_option(const Command *command, size_t position) {
    Option *tables[] = {command->options, command->more_options};
    for (size_t t = 0; t < LENGTH(tables); t++)
        for (Option *option = tables[t]; option && option->name; option++)
            if (position-- == 0)
                return option;
    return nullptr;
}

Option *option_find(Option *table, const char *name) {
    for (Option *option = table; option && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return nullptr;
}

bool command_given(const Command *command, const char *name) {
    const Option *option = option_find(command->options, name);
    if (!option)
        option = option_find(command->more_options, name);
    return option && option->given;
}

void command_forbid_both(const Command *command, const char *first, const char *second) {
    if (command_given(command, first) && command_given(command, second))
        fail_usage("give --%s or --%s, not both", first, second);
}

bool text_list_has(const TextList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

// Looks only where `first` starts a choice, which for most texts is nowhere.
static int position_by(int compare(const char *, const char *, size_t), const char *choices,
                       const char *text, int first) {
    for (const char *at = choices; first && (at = strchr(at, first)); at++) {
        if (at > choices && at[-1] != '|')
            continue;
        size_t length = (size_t)(strchrnul(at, '|') - at);
        if (compare(at, text, length) != 0 || text[length])
            continue;
        int position = 0;
        while (choices < at)
            position += *choices++ == '|';
        return position;
    }
    return -1;
}

int choice_position(const char *choices, const char *text) {
    return position_by(strncmp, choices, text, *text);
}

int position_in_any_case(const char *choices, const char *text) {
    return position_by(strncasecmp, choices, text, tolower((unsigned char)*text));
}

static bool set_number(Option *option, const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= option->min && value <= option->max))
        return false;
    if (option->number) {
        *option->number = value;
        return true;
    }
    *option->integer = (size_t)value;
    return (double)*option->integer == value;
}

static bool set_word(Option *option, const char *text) {
    int position = option->choices ? choice_position(option->choices, text) : 0;
    if (position < 0)
        return false;
    if (option->choice)
        *option->choice = position;
    else if (option->text)
        *option->text = text;
    else
        PUSH(option->list, text);
    return true;
}

bool option_set(Option *option, const char *text) {
    option->has_value = true;
    if (option->flag)
        return *option->flag = true;
    if (option->integer || option->number)
        return set_number(option, text);
    if (!option->commas)
        return set_word(option, text);
    char *rest = arena_copy(&list_items, text);
    for (char *item; (item = strsep(&rest, ","));)
        if (!*item || !set_word(option, item))
            return false;
    return true;
}

void option_format(Buffer *out, const Option *option) {
    if (!option->choice) {
        buffer_format(out, "%.10g", option->integer ? (double)*option->integer : *option->number);
        return;
    }
    const char *choice = option->choices;
    for (int i = 0; i < *option->choice; i++)
        choice += strcspn(choice, "|") + 1;
    buffer_add(out, choice, strcspn(choice, "|"));
}

static void set_given(Option *option, const char *text) {
    option->given = true;
    if (!option->is_path && !utf8_is_text(text, strlen(text)))
        fail_usage("--%s takes UTF-8 text", option->name);
    if (option_set(option, text))
        return;
    if (option->integer || option->number)
        fail_usage("--%s takes a %s from %.10g to %.10g, not '%s'", option->name,
                   option->integer ? "whole number" : "number", option->min, option->max, text);
    fail_usage("--%s takes %s, not '%s'", option->name,
               option->choices ? option->choices : "names between commas", text);
}

static struct option *getopt_table(const Command *command) {
    LIST(struct option) table = {};
    PUSH(&table, (struct option){"help", optional_argument, nullptr, HELP});
    PUSH(&table, (struct option){"version", no_argument, nullptr, VERSION});
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        PUSH(&table, (struct option){option->name, option->flag ? no_argument : required_argument,
                                     nullptr, FIRST_OPTION + (int)i});
    PUSH(&table, (struct option){});
    return table.items;
}

[[noreturn]] static void answer(const Command *command, int question) {
    static void (*const printers[])(const Command *) = {print_help, print_manual, print_words};
    int format = optarg ? choice_position("text|man|words", optarg) : 0;
    if (format < 0)
        fail_usage("--help takes text, man or words, not '%s'", optarg);
    if (question == HELP)
        printers[format](command);
    else
        printf("%s (sempipe) %s\n", command->name, SEMPIPE_VERSION);
    output_flush(stdout, "standard output");
    _Exit(0);
}

void command_parse(Command *command, int argc, char **argv) {
    set_tool_name(command->name);
    struct option *table = getopt_table(command);
    for (int code; (code = getopt_long(argc, argv, ":h", table, nullptr)) != -1;) {
        if (code == HELP || code == VERSION)
            answer(command, code);
        if (code == ':')
            fail_usage("%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt >= VERSION)
            fail_usage("%s: this option takes no value", argv[optind - 1]);
        if (code == '?' && optopt)
            fail_usage("unknown option -%c", optopt);
        if (code == '?')
            fail_usage("unknown option %s", argv[optind - 1]);
        set_given(command_option(command, (size_t)(code - FIRST_OPTION)), optarg ? optarg : "");
    }
    free(table);

    if (optind < argc && !command->operands)
        fail_usage("unexpected argument '%s'", argv[optind]);
    for (int i = optind; i < argc; i++)
        PUSH(&command->files, argv[i]);
    Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        if (!option->given && option->fallback)
            option_set(option, option->fallback);
}
