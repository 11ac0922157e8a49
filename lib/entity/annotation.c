#include "entity/annotation.h"

#include <ctype.h>

#include "base/limits.h"
#include "text/form_tokens.h"
#include "text/placeholders.h"

static Entry variable_at(Record *example, size_t position) {
    const Value *variable = &record_get(example, "variables")->via.array.ptr[position];
    return (Entry){value_text_at(example, variable, "name"),
                   value_text_at(example, variable, "value"),
                   value_get(variable, "type") ? value_text_at(example, variable, "type") : ""};
}

static size_t variable_count(const Record *example) {
    return record_need(example, "variables", MSGPACK_OBJECT_ARRAY)->via.array.size;
}

// Templates tell a river Colorado from a state Colorado, and `LIMIT 1` from a 1 in the question.
// False if the example has none, or no longer is what they give.
static bool fill_templates(Record *example, Annotation *annotation) {
    Arena *arena = &example->arena;
    const char *question = record_need_text(example, "question");
    const char *form = record_need_text(example, "form");
    const char *wording = record_text(example, "question_template");
    const char *template = record_text(example, "template");
    if (!wording || !template)
        return false;
    size_t count = variable_count(example);
    Placeholders fillings = {arena_allocate(arena, count, sizeof(Placeholder)), count, 0};
    const char **places = arena_allocate(arena, count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        Entry variable = variable_at(example, i);
        fillings.items[i] = (Placeholder){variable.phrase, variable.symbol};
        places[i] = *variable.symbol ? find_placeholder(wording, variable.phrase) : nullptr;
    }
    // Markers are numbered in the question's order, as they are for a raw question.
    for (const char *at = wording; *at; at++) {
        for (size_t i = 0; i < count; i++) {
            if (places[i] != at)
                continue;
            Entry variable = variable_at(example, i);
            Entity entity = {tidy_text(arena, variable.symbol), variable.symbol, variable.type,
                             nullptr};
            fillings.items[i].value =
                entities_add(&annotation->entities, entity, question, form, arena);
        }
    }
    annotation->question = fill_placeholders(arena, wording, &fillings);
    annotation->form = fill_placeholders(arena, template, &fillings);
    return strcmp(restore_question(&annotation->entities, annotation->question, arena), question) ==
               0 &&
           strcmp(restore_form(&annotation->entities, annotation->form, arena), form) == 0;
}

static void add_if_worded(Lexicon *own, Entry entry, Record *example) {
    TextList words = {};
    split_words(&example->arena, entry.phrase, &words);
    if (words.count && words.count <= MAX_PHRASE_WORDS)
        lexicon_add(own, entry, example->place);
    free(words.items);
}

static void add_variables(Lexicon *own, Record *example) {
    for (size_t i = 0; i < variable_count(example); i++) {
        Entry variable = variable_at(example, i);
        add_if_worded(own, (Entry){variable.symbol, variable.symbol, variable.type}, example);
    }
}

static void add_typed_constants(Lexicon *own, Record *example, const char *form) {
    Arena *arena = &example->arena;
    TextList pieces = {};
    SpanList spans = {};
    locate_pieces(arena, form, &pieces, &spans);
    for (size_t i = 0; i < pieces.count; i++) {
        char *name = (char *)pieces.items[i], *colon = strrchr(name, ':');
        bool spaced = i + 2 < pieces.count && strcmp(pieces.items[i + 1], ":") == 0;
        const char *type = spaced ? pieces.items[i + 2] : colon ? colon + 1 : "";
        if (*name == '$' || !isalpha((unsigned char)*type) || is_punctuation(name))
            continue;
        size_t start = spans.items[i].start, end = spans.items[spaced ? i + 2 : i].end;
        const char *symbol = arena_text(arena, form + start, end - start);
        if (colon && !spaced)
            *colon = '\0';
        for (char *gap = name; (gap = strchr(gap, '_'));)
            *gap = ' ';
        if (find_symbol(form, form + start, symbol) == form + start)
            add_if_worded(own, (Entry){name, symbol, type}, example);
    }
    free(pieces.items);
    free(spans.items);
}

static void search_question(Record *example, Annotation *annotation) {
    Arena *arena = &example->arena;
    const char *question = record_need_text(example, "question");
    const char *form = record_need_text(example, "form");
    Lexicon own = {};
    Mentions mentions = {};
    if (record_has(example, "variables"))
        add_variables(&own, example);
    else
        add_typed_constants(&own, example, form);
    lexicon_find(&own, question, form, example->place, arena, &mentions);
    for (Mention *at = mentions.items; at && at < mentions.items + mentions.count; at++) {
        at->symbol = arena_copy(arena, at->symbol);
        at->type = arena_copy(arena, at->type);
    }
    annotation->question = mark_question(&annotation->entities, &mentions, question, form, arena);
    annotation->form = mark_form(&annotation->entities, form, arena);
    free(mentions.items);
    lexicon_free(&own);
}

void read_annotation(Record *example, Annotation *annotation) {
    form_check(record_need_text(example, "form"), example->place);
    annotation->entities.count = 0;
    if (!record_has(example, "variables") || !fill_templates(example, annotation))
        search_question(example, annotation);
}
