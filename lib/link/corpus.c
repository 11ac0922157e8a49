#include "link/corpus.h"

#include <utf8proc.h>
#include <xxhash.h>

#include "base/utf8.h"
#include "form/sketch.h"
#include "link/symbols.h"
#include "stream/json.h"
#include "text/form_tokens.h"
#include "text/sql_names.h"

// Without typographic quotes and the like at its edges, and with a plain apostrophe.
static const char *unadorned(Arena *arena, const char *text) {
    Buffer word = {};
    size_t kept = 0;
    const char *start = text;
    for (int32_t point; (point = next_character(&text)); start = text) {
        utf8proc_category_t category = utf8proc_category(point);
        bool is_mark = (point > 127 || strchr(",.;:?!", point)) &&
                       category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
        if (point == 0x2019 && word.length)
            buffer_add_char(&word, '\'');
        else if (!is_mark || word.length)
            buffer_add(&word, start, (size_t)(text - start));
        kept = is_mark ? kept : word.length;
    }
    word.length = kept;
    return buffer_finish(&word, arena);
}

Texts typed_words(Arena *arena, const char *question, Place place) {
    TextList words = {};
    SpanList spans = {};
    locate_question_words(arena, question, place, &words, &spans);
    Texts typed = {arena_allocate(arena, words.count, sizeof(char *)), words.count};
    for (size_t i = 0; i < words.count; i++) {
        Span span = spans.items[i];
        const char *word = span_text(arena, question, span);
        if (!is_ascii(word, span.end - span.start)) {
            word = unadorned(arena, word);
            word = strcmp(folded_text(arena, word), words.items[i]) == 0 ? word : words.items[i];
        }
        typed.items[i] = word;
    }
    free(words.items);
    free(spans.items);
    return typed;
}

Positions marked_words(Arena *arena, const Record *example) {
    const Value *list = record_get(example, "relevant");
    if (!list || list->type != MSGPACK_OBJECT_ARRAY)
        return (Positions){};
    size_t *positions = arena_allocate(arena, list->via.array.size, sizeof *positions);
    for (size_t i = 0; i < list->via.array.size; i++) {
        if (list->via.array.ptr[i].type != MSGPACK_OBJECT_POSITIVE_INTEGER)
            return (Positions){};
        positions[i] = list->via.array.ptr[i].via.u64;
    }
    return (Positions){positions, list->via.array.size};
}

const char *folded_word(Arena *arena, const char *typed) {
    const char *folded = folded_text(arena, typed);
    return *folded ? folded : typed;
}

size_t place_of_words(Texts question, Texts words, const char *fold(Arena *, const char *),
                      Arena *scratch) {
    for (size_t start = 0; start + words.count <= question.count; start++) {
        size_t same = 0;
        while (same < words.count &&
               strcmp(fold(scratch, question.items[start + same]), words.items[same]) == 0)
            same++;
        if (same == words.count)
            return start;
    }
    return NO_NAME;
}

const char *corpus_spelling(Corpus *corpus, const char *text) {
    size_t number = names_add(&corpus->spellings, text);
    return corpus->spellings.list.items[number];
}

Texts corpus_texts(Corpus *corpus, Texts texts) {
    Texts copy = {arena_allocate(&corpus->spellings.arena, texts.count, sizeof(char *)),
                  texts.count};
    for (size_t i = 0; i < texts.count; i++)
        copy.items[i] = corpus_spelling(corpus, texts.items[i]);
    return copy;
}

static Texts kept(Corpus *corpus, Texts texts, const char *field, Place place) {
    if (!texts.count)
        fail_at(place, "this training example has no %s", field);
    return corpus_texts(corpus, texts);
}

void corpus_append(Corpus *corpus, Item item) {
    item.words = kept(corpus, item.words, "question", item.place);
    item.symbols = kept(corpus, item.symbols, "form", item.place);
    PUSH(&corpus->items, item);
    if (item.domain == corpus->domain_sizes.count)
        PUSH(&corpus->domain_sizes, 0);
    corpus->domain_sizes.items[item.domain]++;
}

void corpus_add(Corpus *corpus, Record *example) {
    const char *question = record_need_text(example, "question"),
               *domain = record_format(example, "domain");
    const char *form = record_get(example, "form") ? record_need_text(example, "form") : "";
    TextList pieces = {};
    form_check(form, example->place);
    form_pieces(&example->arena, form, &pieces);
    spacing_learn(&corpus->spacing, form, &example->arena);
    Item item = {.domain = names_add(&corpus->domains, domain),
                 .relevant = marked_words(&corpus->spellings.arena, example),
                 .place = example->place};
    if (record_has(example, "sketch"))
        item.sketch = corpus_spelling(corpus, record_format(example, "sketch"));
    item.words = typed_words(&example->arena, question, example->place);
    item.symbols = (Texts){pieces.items, pieces.count};
    if (pieces.count && is_sql_query(item.symbols) &&
        with_masked_names(form, &example->arena) != form)
        item.quoting_form = arena_copy(&corpus->spellings.arena, form);
    corpus_append(corpus, item);
    corpus->hash =
        XXH64(form, strlen(form), XXH64(question, strlen(question), corpus->hash + item.domain));
    if (item.sketch)
        corpus->hash = XXH64(item.sketch, strlen(item.sketch), corpus->hash);
    if (item.relevant.count)
        corpus->hash =
            XXH64(item.relevant.items, item.relevant.count * sizeof(size_t), corpus->hash);
    free(pieces.items);
}

void corpus_of_sketches(Corpus *sketches, const Corpus *corpus, bool bare_brackets) {
    Arena scratch = {};
    TextList pieces = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        Item item = corpus->items.items[i];
        if (!item.sketch)
            fail_at(item.place, "this training example has no sketch; `sketch` adds one");
        arena_reset(&scratch);
        form_check(item.sketch, item.place);
        sketch_pieces(&scratch, item.sketch, bare_brackets, &pieces);
        item.symbols = kept(sketches, (Texts){pieces.items, pieces.count}, "sketch", item.place);
        PUSH(&sketches->items, item);
    }
    names_extend(&sketches->domains, &corpus->domains);
    for (size_t d = 0; d < corpus->domain_sizes.count; d++)
        PUSH(&sketches->domain_sizes, corpus->domain_sizes.items[d]);
    sketches->hash = corpus->hash;
    free(pieces.items);
    arena_free(&scratch);
}

void corpus_free(Corpus *corpus) {
    free(corpus->items.items);
    free(corpus->domain_sizes.items);
    names_free(&corpus->domains);
    names_free(&corpus->spellings);
    spacing_free(&corpus->spacing);
}
