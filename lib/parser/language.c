#include "parser/language.h"

#include <ctype.h>

#include "base/options.h"
#include "text/form_tokens.h"
#include "text/sql_names.h"

// They take a condition, so `=` in their brackets names no argument.
#define SQL_FUNCTIONS(after)                                                                       \
    "not" after "|if" after "|iif" after "|coalesce" after "|ifnull" after "|nullif" after

// Such as `\n`, or a regular expression's `\d`.
static bool may_be_escape(const char *backslash) {
    return strchr("abfnrtuvx", backslash[1]) || !isalpha((unsigned char)backslash[1]) ||
           !isalnum((unsigned char)backslash[2]);
}

static void read_quoted(Habits *habits, const char *word) {
    for (size_t kind = 0; kind < 2; kind++) {
        habits->doubles[kind] |= strstr(word, kind ? "\"\"" : "''") != nullptr;
        habits->escapes[kind] |= strstr(word, kind ? "\\\"" : "\\'") != nullptr;
    }
    habits->ends_with_backslash |= strcmp(word, "\\") == 0; // as in ESCAPE '\'
    const char *last = strrchr(word, '\\');                 // a network path starts with two
    if (last && last > word && last[-1] == '\\')
        habits->has_doubled_backslash |= !last[1] || isalnum((unsigned char)last[1]);
    else if (last && last > word)
        habits->has_lone_backslash |= !may_be_escape(last);
}

static void read_bare(Habits *habits, const char *symbol) {
    habits->is_mysql |= strchr(symbol, '`') || strchr(symbol, BACKQUOTE_MASK);
    habits->has_commands |= is_option(symbol) || strcmp(symbol, "|") == 0;
}

Habits habits_of(const Model *model) {
    Habits habits = {.names_arguments = model->names_arguments,
                     .is_mostly_sql = schema_applies(&model->schema),
                     .has_commands = names_find(&model->bare_marks, "/") != NO_NAME};
    for (size_t i = 0; i < model->quoted.list.count; i++)
        read_quoted(&habits, model->quoted.list.items[i]);
    const TextList *symbols = &model->vocabulary.sides[SYMBOLS].list;
    for (size_t i = 0; i < symbols->count; i++)
        if (names_find(&model->quoted, symbols->items[i]) == NO_NAME)
            read_bare(&habits, symbols->items[i]);
    return habits;
}

// Such as Get-Item.
static bool is_cmdlet(const char *symbol) {
    const char *hyphen = strchr(symbol, '-');
    return isupper((unsigned char)*symbol) && hyphen && isupper((unsigned char)hyphen[1]) &&
           islower((unsigned char)hyphen[-1]);
}

// Its first command may come after `(` or `$name =`.
static bool is_powershell(Texts before) {
    const char **unit = before.items;
    if (before.count > 2 && *unit[0] == '$' && strcmp(unit[1], "=") == 0)
        unit += 2;
    while (unit + 1 < before.items + before.count && is_one_of("(|@\t(", *unit))
        unit++;
    return is_cmdlet(*unit + strspn(*unit, "(\t"));
}

static bool is_inside(Position at, char closer) {
    const Position *list = at.outer;
    while (list && list->closer != closer)
        list = list->outer;
    return list;
}

static bool has_unit(Texts units, bool test(const char *)) {
    for (size_t i = 0; i < units.count; i++)
        if (test(units.items[i]))
            return true;
    return false;
}

static bool starts_with_node(Texts before) {
    const char **unit = before.items;
    if (is_one_of("match\t(|merge\t(|create\t(", *unit))
        return isupper((unsigned char)**unit);
    if (before.count > 2 && is_one_of("match|merge|create", *unit))
        return *unit[1] == '(' || strcmp(unit[2], "=") == 0; // or a path's name
    return strcasecmp(*unit, "optional") == 0;
}

static bool is_clause_or_key(const char *unit) {
    return is_one_of("where|where\t(|set|return|with", unit) || strstr(unit, ":\t") ||
           (*unit && unit[strlen(unit) - 1] == ':');
}

// Spreadsheets and MySQL have a MATCH( too.
static bool is_cypher(Texts before) {
    return starts_with_node(before) && has_unit(before, is_clause_or_key);
}

static bool is_sparql_variable(const char *unit) {
    return *unit == '?' && isalpha((unsigned char)unit[1]);
}

static bool is_sparql(Texts before, Position at) {
    const char *first = before.items[0];
    return is_inside(at, '}') &&
           (is_one_of("prefix|ask|ask\t{|construct|construct\t{", first) ||
            (is_one_of("select", first) && has_unit(before, is_sparql_variable)));
}

// Unlike a command's argument, which follows a word.
static bool follows_a_mark(Texts before, Position at) {
    size_t opening = before.count - at.argument - 1;

    const char *last = opening ? before.items[opening - 1] : "";
    return *last && strchr(":,=[{(", last[strlen(last) - 1]);
}

static bool is_in_first_list(Position at) {
    const Position *top = at.outer;
    while (top->outer)
        top = top->outer;
    return top != at.outer && top->argument == 1;
}

static bool has_text(Texts units, const char *text) {
    return text_list_has(&(TextList){units.items, units.count, 0}, text);
}

// Empty unless the form starts with a name and a bracket.
static const char *first_bracket(Texts before) {
    const char *first = before.items[0], *tab = strchr(first, '\t');
    const char *next = tab ? tab + 1 : before.count > 1 ? before.items[1] : "";
    return starts_a_name(first) && strchr("([", *next) ? next : "";
}

// Such as `notes.add(`, `table[` and `len(table[name ==`.
static bool starts_as_code(Texts before, Position at) {
    const char *dot = strrchr(before.items[0], '.'), *bracket = first_bracket(before);
    return (*bracket == '(' && dot && islower((unsigned char)dot[1])) ||
           (is_inside(at, ']') && (*bracket == '[' || (*bracket && has_text(before, "=="))));
}

// As in JSON and Python. Formulas have braces and calls too, but with capitals and double quotes.
// A bare condition of SQL and a call in MATLAB look much the same, so it takes a sure sign.
static bool is_like_c(Habits habits, Texts before, Position at) {
    const char *first = before.items[0];
    if (!follows_a_mark(before, at))
        return false;
    if (is_inside(at, '}'))
        return at.closer == '\'' || !isupper((unsigned char)*first);
    if (!(islower((unsigned char)*first) || *first == '[') || strncmp(first, "not\t", 4) == 0 ||
        is_one_of(SQL_FUNCTIONS("\t("), first))
        return false;
    if (is_in_first_list(at) && has_text(before, "="))
        return true;
    return (!habits.is_condition || has_text(before, "==")) &&
           (starts_as_code(before, at) || (habits.names_arguments && at.depth > 1));
}

// Names that few other languages start a form with.
static bool is_known_command(Texts before) {
    static const char commands[] =
        "echo|printf|grep|git|ls|cd|rm|cp|mv|mkdir|sudo|curl|wget|tar|docker|kubectl|npm|pip";
    const char *first = before.items[0], *bracket = first_bracket(before);
    return *bracket == '[' ? is_one_of("if|while|until|if\t[|while\t[|until\t[", first)
                           : !*bracket && choice_position(commands, first) >= 0;
}

// Not a call, or data in brackets.
static bool may_be_command(Texts before, Position at) {
    const char *first = before.items[0];
    if (*first == '{' || *first == '[')
        return !follows_a_mark(before, at) || has_unit(before, is_option);
    return !strstr(first, "\t(");
}

Language language_at(Habits habits, Texts before, Position at) {
    size_t kind = at.closer == '"';
    if (is_sql_query(before))
        return SQL;
    if (*before.items[0] == '=')
        return FORMULA;
    if (is_powershell(before))
        return POWERSHELL;
    if (is_cypher(before) || is_sparql(before, at))
        return LIKE_C;
    if (is_known_command(before) || (habits.has_commands && may_be_command(before, at)))
        return POSIX_SHELL;
    if (habits.is_mostly_sql)
        return SQL;
    return !habits.doubles[kind] && (habits.escapes[kind] || is_like_c(habits, before, at))
               ? LIKE_C
               : OTHER_LANGUAGE;
}

bool makes_a_condition(const char *unit, Position at) {
    return !at.depth && (is_one_of("=|<|>|<=|>=|<>|!=", unit) ||
                         is_one_of("is|in|in\t(|not|like|ilike|between|and|and\t(|or|or\t(", unit));
}

bool has_named_argument(Texts pieces) {
    bool has = false, in_string = false;
    size_t depth = 0;
    if (!islower((unsigned char)*pieces.items[0]) || is_one_of(SQL_FUNCTIONS(""), pieces.items[0]))
        return false;
    for (size_t i = 1; i < pieces.count; i++) {
        const char *piece = pieces.items[i];
        if (!depth && (i > 1 || *piece != '('))
            return false;
        if ((in_string = is_in_string_after(in_string, piece)))
            continue;
        depth = depth + is_opening_bracket(piece) - is_closing_bracket(piece);
        has |= i > 2 && strcmp(piece, "=") == 0 && is_one_of("(|,", pieces.items[i - 2]);
    }
    return has;
}
