#include "parser/verbatim.h"

#include <utf8proc.h>

#include "base/utf8.h"
#include "text/form_tokens.h"
#include "text/numbers.h"
#include "text/stems.h"

#define NAME_MARKS "_.:-"

// Of paths and addresses. None ends a word in a shell, or expands to more than a path.
#define PATH_MARKS "/@+~%"

static void add_bare_marks(Habits *habits, const char *symbol) {
    for (const char *mark = symbol; symbol[1] && (mark = strpbrk(mark, PATH_MARKS)); mark++)
        if (!strchr(habits->bare_marks, *mark))
            habits->bare_marks[strlen(habits->bare_marks)] = *mark;
}

Habits habits_of(const Model *model) {
    Habits habits = {.model = model, .bare_marks = NAME_MARKS};
    Arena scratch = {0};
    for (size_t i = 0; i < model->quoted.list.count; i++) {
        const char *word = model->quoted.list.items[i];
        habits.keeps_possessives |= without_possessive(&scratch, word) != word;
        habits.keeps_accents |= strcmp(without_accents(&scratch, word), word) != 0;
        habits.doubles_quotes |= strstr(word, "''") || strstr(word, "\"\"");
        habits.escapes_quotes |= strstr(word, "\\'") || strstr(word, "\\\"");
    }
    arena_free(&scratch);
    const TextList *symbols = &model->vocabulary.sides[SYMBOLS].list;
    for (size_t i = 0; !schema_applies(&model->schema) && i < symbols->count; i++) {
        const char *symbol = symbols->items[i];
        if (!model->inventory.spellings[RESERVED_TOKENS + i].is_word ||
            names_find(&model->quoted, symbol) != NO_NAME)
            continue;
        add_bare_marks(&habits, symbol);
        habits.has_options |= is_option(symbol);
    }
    return habits;
}

static bool is_bare(const Habits *habits, const char *word) {
    if (strstr(word, "--"))
        return false;
    for (int32_t point; (point = next_character(&word));) {
        utf8proc_category_t category = utf8proc_category(point);
        bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
        if (!is_letter && (point > 127 || !strchr(habits->bare_marks, point)))
            return false;
    }
    return true;
}

const char *bare_copy(const Habits *habits, const char *word, Arena *arena) {
    word = without_possessive(arena, word);
    return is_bare(habits, word) ? word : plain_number(arena, word);
}

// A copy must stay one word, so that a question cannot change a query's shape.
const bool *bare_words(const Habits *habits, Texts words, Arena *arena) {
    bool *bare = arena_zeroed(arena, words.count + 2, sizeof *bare);
    for (size_t i = 0; habits->model->settings.linking && i < words.count; i++)
        bare[i + 1] = is_bare(habits, bare_copy(habits, words.items[i], arena));
    return bare;
}

// As in JSON, Python and Cypher: inside braces, or after a named argument of a call.
static bool is_like_c(Texts before, Position at) {
    for (const Position *list = at.outer; list; list = list->outer)
        if (list->closer == '}')
            return true;
    const char *first = before.items[0];
    if (!starts_a_name(first) || !strstr(first, "\t(") || strncasecmp(first, "not\t", 4) == 0)
        return false;
    return text_list_has(&(TextList){before.items, before.count, 0}, "=");
}

static void add_for_shell(Buffer *copy, char byte, char quote) {
    if (quote == '\'' && byte == quote)
        buffer_add_text(copy, "'\\'");
    else if (quote == '"' && strchr("\"\\$`", byte))
        buffer_add_char(copy, '\\');
    buffer_add_char(copy, byte);
}

// In doubt a quote is doubled, which no language takes for the string's end.
const char *quoted_copy(const Habits *habits, const char *text, Texts before, Position at,
                        Arena *arena) {
    bool is_shell = habits->has_options && at.depth == 1,
         uses_backslash = !habits->doubles_quotes &&
                          (habits->escapes_quotes ||
                           (!schema_applies(&habits->model->schema) && is_like_c(before, at)));
    Buffer copy = {0};
    for (; *text; text++) {
        if (is_shell)
            add_for_shell(&copy, *text, at.closer);
        else if (*text == at.closer || *text == '\\')
            buffer_format(&copy, "%c%c", uses_backslash ? '\\' : *text, *text);
        else
            buffer_add_char(&copy, *text);
    }
    return buffer_finish(&copy, arena);
}
