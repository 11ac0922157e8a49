#include "report/summary.h"

#include "link/packing.h"
#include "link/qualifiers.h"
#include "report/print.h"
#include "stream/json.h"
#include "text/form_tokens.h"

static const char *const fields[SUMMARY_FIELDS] = {"question", "form"};

static TokenFacts *facts_of(Summary *summary, size_t field, const char *token) {
    size_t number = names_add(&summary->tokens[field], token);
    if (number == summary->facts[field].count)
        PUSH(&summary->facts[field], (TokenFacts){});
    return &summary->facts[field].items[number];
}

static void add_example(Summary *summary, Record *example) {
    Split split = example_split(example);
    Buffer name = {};
    buffer_format(&name, "%s, %s", record_format(example, "domain"), split_names[split]);
    size_t number = names_add(&summary->group_names, buffer_finish(&name, &example->arena));
    if (number == summary->groups.count)
        PUSH(&summary->groups, (Group){});
    Group *group = &summary->groups.items[number];
    group->examples++;
    for (size_t field = 0; field < SUMMARY_FIELDS; field++) {
        const char *text = record_text(example, fields[field]);
        (field ? form_pieces : split_words)(&example->arena, text ? text : "", &summary->scratch);
        group->having[field] += text != nullptr;
        group->tokens[field] += summary->scratch.count;
        group->longest[field] = max_size(group->longest[field], summary->scratch.count);
        for (size_t i = 0; i < summary->scratch.count; i++)
            facts_of(summary, field, summary->scratch.items[i])->uses[split]++;
    }
}

static void add_options(Buffer *out, Record *owner, const Value *map) {
    for (size_t i = 0; map && map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        buffer_format(out, " %s=", value_as_text(owner, &map->via.map.ptr[i].key, "a key"));
        value_format(out, &map->via.map.ptr[i].val);
    }
    buffer_add_char(out, '\n');
}

static void add_model(Summary *summary, Record *model) {
    static const char *const lists[] = {"words", "symbols", "entries"};
    size_t sizes[LENGTH(lists)];
    for (size_t field = 0; field < LENGTH(lists); field++) {
        const msgpack_object_array *list =
            &record_need(model, lists[field], MSGPACK_OBJECT_ARRAY)->via.array;
        sizes[field] = list->size;
        for (size_t i = 0; field < SUMMARY_FIELDS && i < list->size; i++) {
            summary->scratch.count = 0;
            add_unpacked(&model->arena, value_as_text(model, &list->ptr[i], lists[field]),
                         &summary->scratch);
            for (size_t p = 0; p < summary->scratch.count; p++)
                if (*summary->scratch.items[p])
                    facts_of(summary, field, summary->scratch.items[p])->in_model = true;
        }
    }
    buffer_format(&summary->models,
                  "\nA model with %zu rows for words, %zu symbols and %zu lexicon entries:\n ",
                  sizes[0], sizes[1], sizes[2]);
    add_options(&summary->models, model, record_get(model, "settings"));
}

void summary_add(Summary *summary, Record *record) {
    size_t kind = names_add(&summary->kinds, record_need_text(record, "kind"));
    if (kind == summary->kind_counts.count)
        PUSH(&summary->kind_counts, 0);
    summary->kind_counts.items[kind]++;
    if (record_is(record, "example")) {
        add_example(summary, record);
    } else if (record_is(record, "model")) {
        add_model(summary, record);
    } else if (record_is(record, "tensor")) {
        summary->numbers += record_need_size(record, "rows") * record_need_size(record, "columns");
    } else if (record_is(record, "provenance")) {
        buffer_format(&summary->provenance, "  %s %s", record_format(record, "tool"),
                      record_format(record, "version"));
        add_options(&summary->provenance, record, record_get(record, "options"));
    }
}

PRINTF_LIKE(3) static void add_cell(Sheet *sheet, Arena *arena, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    PUSH(&sheet->cells, arena_copy(arena, text));
}

static void print_groups(const Summary *summary, Arena *arena) {
    static const char *const header[] = {"domain, split", "examples",    "mean words",
                                         "most",          "mean tokens", "most"};
    Sheet sheet = {
        .width = LENGTH(header), .height = summary->groups.count + 1, .label_columns = 1};
    for (size_t i = 0; i < LENGTH(header); i++)
        PUSH(&sheet.cells, header[i]);
    for (size_t g = 0; g < summary->groups.count; g++) {
        const Group *group = &summary->groups.items[g];
        PUSH(&sheet.cells, summary->group_names.list.items[g]);
        add_cell(&sheet, arena, "%zu", group->examples);
        for (size_t field = 0; field < SUMMARY_FIELDS; field++) {
            add_cell(&sheet, arena, "%.1f",
                     (double)group->tokens[field] / (double)max_size(group->having[field], 1));
            add_cell(&sheet, arena, "%zu", group->longest[field]);
        }
    }
    putchar('\n');
    print_text(&sheet);
    free(sheet.cells.items);
}

static bool is_in_model(const Summary *summary, size_t field, const char *token) {
    size_t number = names_find(&summary->tokens[field], token);
    return number != NO_NAME && summary->facts[field].items[number].in_model;
}

// As it has SQL's `t.column`.
static bool is_in_model_in_parts(const Summary *summary, size_t field, const char *token,
                                 Arena *arena) {
    size_t length = qualifier_length(token);
    return length && is_in_model(summary, field, token + length) &&
           is_in_model(summary, field, arena_text(arena, token, length));
}

static void print_coverage(const Summary *summary, size_t field, Arena *arena) {
    size_t known = 0, uses[SPLITS] = {}, covered[SPLITS] = {};
    for (size_t i = 0; i < summary->facts[field].count; i++) {
        TokenFacts facts = summary->facts[field].items[i];
        bool is_known = facts.uses[TRAIN] || facts.in_model;
        known += is_known;
        is_known |=
            is_in_model_in_parts(summary, field, summary->tokens[field].list.items[i], arena);
        for (Split split = DEV; split < SPLITS; split++) {
            uses[split] += facts.uses[split];
            covered[split] += is_known ? facts.uses[split] : 0;
        }
    }
    if (!known)
        return;
    printf("%s knows %zu %s", summary->models.length ? "The model" : "Training", known,
           field ? "form tokens" : "question words");
    for (Split split = DEV; split < SPLITS; split++)
        if (uses[split])
            printf("; %.1f%% of their uses in %s",
                   100 * (double)covered[split] / (double)uses[split], split_names[split]);
    puts(".");
}

void summary_print(Summary *summary) {
    Arena arena = {};
    fputs("Records:", stdout);
    for (size_t i = 0; i < summary->kind_counts.count; i++)
        printf("%s %zu %s", i ? "," : "", summary->kind_counts.items[i],
               summary->kinds.list.items[i]);
    putchar('\n');
    if (summary->numbers)
        printf("The tensors hold %zu numbers.\n", summary->numbers);
    if (summary->groups.count) {
        print_groups(summary, &arena);
        putchar('\n');
    }
    for (size_t field = 0; field < SUMMARY_FIELDS; field++) {
        if (summary->groups.count)
            print_coverage(summary, field, &arena);
        names_free(&summary->tokens[field]);
        free(summary->facts[field].items);
    }
    fputs(buffer_finish(&summary->models, &arena), stdout);
    if (summary->provenance.length)
        printf("\nMade by:\n%s", buffer_finish(&summary->provenance, &arena));
    names_free(&summary->kinds);
    names_free(&summary->group_names);
    free(summary->kind_counts.items);
    free(summary->groups.items);
    free(summary->scratch.items);
    arena_free(&arena);
}
