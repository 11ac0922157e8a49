#include "stream/provenance.h"

#include "base/version.h"

static Value choice_value(Record *owner, const Option *option) {
    Buffer choice = {};
    option_format(&choice, option);
    Value value = value_text(owner, choice.text);
    buffer_free(&choice);
    return value;
}

Value option_value(Record *owner, const Option *option) {
    if (option->flag)
        return value_bool(*option->flag);
    if (option->integer)
        return value_size(*option->integer);
    if (option->number)
        return value_number(*option->number);
    if (option->choice)
        return choice_value(owner, option);
    return option->text ? value_text(owner, *option->text) : value_texts(owner, option->list);
}

void provenance_describe(Record *record, const Command *command) {
    record_reset(record, "provenance");
    record_set_text(record, "tool", command->name);
    record_set_text(record, "version", SEMPIPE_VERSION);
    size_t count = 0;
    while (command_option(command, count))
        count++;
    Value options = value_map(record, count);
    for (size_t i = 0; i < count; i++) {
        const Option *option = command_option(command, i);
        if (option->has_value && !option->is_path)
            value_map_add(&options, option->name, option_value(record, option));
    }
    record_set(record, "options", options);
}
