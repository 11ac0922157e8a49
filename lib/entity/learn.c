#include "entity/learn.h"

#include "entity/annotation.h"
#include "stream/example.h"

// Entries with their counts.
typedef struct {
    Names keys;
    LIST(Entry) entries;
    SizeList counts;
} Tally;

static void tally_add(Tally *tally, const Entity *entity, Arena *scratch) {
    Buffer key = {};
    const char *phrase = folded_text(scratch, entity->text);
    buffer_format(&key, "%s\n%s\n%s", phrase, entity->symbol, entity->type);
    size_t number = *phrase ? names_add(&tally->keys, key.text) : NO_NAME;
    if (number == tally->counts.count) {
        char *texts = arena_text(&tally->keys.arena, key.text, key.length);
        char *symbol = texts + strlen(phrase) + 1, *type = symbol + strlen(entity->symbol) + 1;
        symbol[-1] = type[-1] = '\0';
        PUSH(&tally->entries, (Entry){texts, symbol, type});
        PUSH(&tally->counts, 0);
    }
    if (number != NO_NAME)
        tally->counts.items[number]++;
    buffer_free(&key);
}

static void tally_annotations(Tally *tally, Spool *records) {
    Annotation annotation = {};
    for (size_t i = 0; i < spool_count(records); i++) {
        Record *record = spool_get(records, i);
        if (!is_example_of(record, TRAIN) || !record_has(record, "form"))
            continue;
        read_annotation(record, &annotation);
        for (size_t e = 0; e < annotation.entities.count; e++)
            tally_add(tally, &annotation.entities.items[e], &record->arena);
    }
    free(annotation.entities.items);
}

// For each of the candidates' prefixes, how often a training question has it as a whole phrase.
static size_t *count_uses(const Lexicon *candidates, Spool *records) {
    size_t *uses = allocate(candidates->firsts.count, sizeof *uses);
    Mentions mentions = {};
    for (size_t i = 0; i < spool_count(records); i++) {
        Record *record = spool_get(records, i);
        if (!is_example_of(record, TRAIN))
            continue;
        const char *question = record_need_text(record, "question");
        lexicon_find(candidates, question, nullptr, record->place, &record->arena, &mentions);
        for (size_t m = 0; m < mentions.count; m++) {
            const char *text = span_text(&record->arena, question, mentions.items[m].span);
            size_t key = names_find(&candidates->prefixes, folded_text(&record->arena, text));
            if (key != NO_NAME)
                uses[key]++;
        }
    }
    free(mentions.items);
    return uses;
}

static int more_frequent_first(const void *a, const void *b, void *counts) {
    size_t i = *(const size_t *)a, j = *(const size_t *)b;
    const size_t *count = counts;
    return (count[i] != count[j] ? count[i] > count[j] : i < j) ? -1 : 1;
}

void learn_lexicon(Lexicon *lexicon, Spool *records) {
    static const Place source = {.source = "the training examples"};
    Tally tally = {};
    Lexicon candidates = {};
    tally_annotations(&tally, records);
    size_t count = tally.entries.count, *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        lexicon_add(&candidates, tally.entries.items[order[i] = i], source);
    qsort_r(order, count, sizeof *order, more_frequent_first, tally.counts.items);

    size_t *uses = count_uses(&candidates, records),
           *annotated = allocate(candidates.firsts.count, sizeof *annotated);
    for (size_t i = 0; i < count; i++) {
        size_t key = names_find(&candidates.prefixes, tally.entries.items[i].phrase);
        if (key != NO_NAME)
            annotated[key] += tally.counts.items[i];
    }
    for (size_t i = 0; i < count; i++) {
        Entry entry = tally.entries.items[order[i]];
        size_t key = names_find(&candidates.prefixes, entry.phrase);
        if (key != NO_NAME && 2 * annotated[key] >= uses[key])
            lexicon_add(lexicon, entry, source);
    }
    free(annotated);
    free(uses);
    free(order);
    lexicon_free(&candidates);
    names_free(&tally.keys);
    free(tally.entries.items);
    free(tally.counts.items);
}
