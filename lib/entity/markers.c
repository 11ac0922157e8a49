#include "entity/markers.h"

#include <ctype.h>

#include "text/placeholders.h"

// One more than that of the last marker that starts so.
static size_t next_number(const Entities *entities, const char *type, size_t length) {
    for (size_t i = entities->count; i-- > 0;) {
        const char *marker = entities->items[i].marker;
        if (strncmp(marker, type, length) == 0 && isdigit((unsigned char)marker[length]))
            return strtoul(marker + length, nullptr, 10) + 1;
    }
    return 0;
}

const char *entities_add(Entities *entities, Entity entity, const char *question, const char *form,
                         Arena *arena) {
    enum { LONGEST_TYPE = 40 };
    // Only letters, so that the marker is one word, the same in question and form.
    char marker[LONGEST_TYPE + 24] = "e";
    size_t length = 0;
    for (const char *type = entity.type; *type && length < LONGEST_TYPE; type++)
        if (isalpha((unsigned char)*type) || (length && *type == '_'))
            marker[length++] = (char)tolower(*type);
    length += !length;
    size_t number = next_number(entities, marker, length);
    do
        snprintf(marker + length, sizeof marker - length, "%zu", number++);
    while (find_placeholder(question, marker) || (form && find_placeholder(form, marker)));
    entity.marker = arena_copy(arena, marker);
    PUSH(entities, entity);
    return entity.marker;
}

static const char *marker_of(const Entities *entities, const char *text, const char *symbol) {
    for (const Entity *at = entities->items; at && at < entities->items + entities->count; at++)
        if (strcmp(at->text, text) == 0 && strcmp(at->symbol, symbol) == 0)
            return at->marker;
    return nullptr;
}

const char *mark_question(Entities *entities, const Mentions *mentions, const char *question,
                          const char *form, Arena *arena) {
    Buffer marked = {};
    size_t copied = 0;
    entities->count = 0;
    for (size_t i = 0; i < mentions->count; i++) {
        Mention mention = mentions->items[i];
        Span span = mention.span;
        const char *text = span_text(arena, question, span);
        const char *marker = marker_of(entities, text, mention.symbol);
        if (!marker)
            marker = entities_add(entities, (Entity){text, mention.symbol, mention.type, nullptr},
                                  question, form, arena);
        buffer_add(&marked, question + copied, span.start - copied);
        buffer_add_text(&marked, marker);
        copied = span.end;
    }
    buffer_add_text(&marked, question + copied);
    return buffer_finish(&marked, arena);
}

const char *mark_form(const Entities *entities, const char *form, Arena *arena) {
    const char **places = arena_allocate(arena, entities->count, sizeof *places);
    for (size_t i = 0; i < entities->count; i++)
        places[i] = find_symbol(form, form, entities->items[i].symbol);
    Buffer marked = {};
    for (const char *from = form;;) {
        const Entity *next = nullptr; // the leftmost, and of those the longest
        const char *start = nullptr;
        for (size_t i = 0; i < entities->count; i++) {
            const Entity *entity = &entities->items[i];
            if (places[i] && places[i] < from)
                places[i] = find_symbol(form, from, entity->symbol);
            if (places[i] &&
                (!next || places[i] < start ||
                 (places[i] == start && strlen(entity->symbol) > strlen(next->symbol)))) {
                next = entity;
                start = places[i];
            }
        }
        if (!next) {
            buffer_add_text(&marked, from);
            return buffer_finish(&marked, arena);
        }
        buffer_add(&marked, from, (size_t)(start - from));
        buffer_add_text(&marked, next->marker);
        from = start + strlen(next->symbol);
    }
}

static const char *restore(const Entities *entities, const char *text, bool is_form, Arena *arena) {
    Placeholders values = {arena_allocate(arena, entities->count, sizeof(Placeholder)),
                           entities->count, 0};
    for (size_t i = 0; i < entities->count; i++) {
        Entity entity = entities->items[i];
        values.items[i] = (Placeholder){entity.marker, is_form ? entity.symbol : entity.text};
    }
    return fill_placeholders(arena, text, &values);
}

const char *restore_question(const Entities *entities, const char *question, Arena *arena) {
    return restore(entities, question, false, arena);
}

const char *restore_form(const Entities *entities, const char *form, Arena *arena) {
    return restore(entities, form, true, arena);
}

void example_set_marked(Record *example, const Entities *entities, const char *question,
                        const char *form) {
    record_remove(example, "relevant"); // the words have moved
    Value list = value_array(example, entities->count);
    for (size_t i = 0; i < entities->count; i++) {
        Value *entity = &list.via.array.ptr[i];
        *entity = value_map(example, 3);
        value_map_add(entity, "marker", value_text(example, entities->items[i].marker));
        value_map_add(entity, "text", value_text(example, entities->items[i].text));
        value_map_add(entity, "symbol", value_text(example, entities->items[i].symbol));
    }
    record_set_text(example, "question", question);
    record_set(example, "entities", list);
    // Markers are chosen without a look at a test form, which may then have one as a real token.
    if (form && strcmp(restore_form(entities, form, &example->arena),
                       record_need_text(example, "form")) != 0)
        record_set(example, "form_unmarked", value_bool(true));
    else if (form)
        record_set_text(example, "form", form);
}

static void restore_alternatives(const Entities *entities, Record *example) {
    const Value *list = record_get(example, "alternatives");
    for (size_t i = 0; list && list->type == MSGPACK_OBJECT_ARRAY && i < list->via.array.size;
         i++) {
        Value *form = (Value *)value_get(&list->via.array.ptr[i], "form");
        if (form)
            *form = value_text_view(
                restore_form(entities, value_as_text(example, form, "form"), &example->arena));
    }
}

void example_restore(Record *example) {
    static const char *const fields[] = {"question", "form", "prediction", "rival"};
    const Value *list = record_need(example, "entities", MSGPACK_OBJECT_ARRAY);
    Entities entities = {};
    for (size_t i = 0; i < list->via.array.size; i++) {
        const Value *entity = &list->via.array.ptr[i];
        PUSH(&entities, (Entity){.text = value_text_at(example, entity, "text"),
                                 .symbol = value_text_at(example, entity, "symbol"),
                                 .marker = value_text_at(example, entity, "marker")});
    }
    for (size_t i = 0; i < LENGTH(fields); i++) {
        const char *text = record_text(example, fields[i]);
        if (text && !(strcmp(fields[i], "form") == 0 && record_has(example, "form_unmarked")))
            record_set_text(example, fields[i], restore(&entities, text, i > 0, &example->arena));
    }
    restore_alternatives(&entities, example);
    record_remove(example, "entities");
    record_remove(example, "form_unmarked");
    // A prediction that was made with the gold entities stays an oracle's.
    if (!record_get(example, "prediction"))
        record_remove(example, "oracle");
    free(entities.items);
}
