#include "link/corpus.h"

#include <xxhash.h>

#include "stream/json.h"
#include "text/form_tokens.h"

Texts typed_words(Arena *arena, const char *question, Place place) {
    TextList words = {0};
    SpanList spans = {0};
    locate_words(arena, question, &words, &spans);
    check_question_length(words.count, place);
    Texts typed = {arena_allocate(arena, words.count, sizeof(char *)), words.count};
    for (size_t i = 0; i < words.count; i++) {
        size_t length = spans.items[i].end - spans.items[i].start;
        typed.items[i] = length == strlen(words.items[i])
                             ? arena_text(arena, question + spans.items[i].start, length)
                             : words.items[i];
    }
    free(words.items);
    free(spans.items);
    return typed;
}

const char *folded_word(Arena *arena, const char *typed) {
    const char *folded = folded_text(arena, typed);
    return *folded ? folded : typed;
}

const char *corpus_spelling(Corpus *corpus, const char *text) {
    size_t number = names_add(&corpus->spellings, text);
    return corpus->spellings.list.items[number];
}

static Texts kept(Corpus *corpus, Texts texts, const char *field, Place place) {
    if (!texts.count)
        fail_at(place, "this training example has no %s", field);
    Texts copy = {arena_allocate(&corpus->spellings.arena, texts.count, sizeof(char *)),
                  texts.count};
    for (size_t i = 0; i < texts.count; i++)
        copy.items[i] = corpus_spelling(corpus, texts.items[i]);
    return copy;
}

void corpus_add(Corpus *corpus, Record *example) {
    const char *question = record_need_text(example, "question"),
               *domain = record_format(example, "domain");
    const char *form = record_get(example, "form") ? record_need_text(example, "form") : "";
    TextList pieces = {0};
    form_check(form, example->place);
    form_pieces(&example->arena, form, &pieces);
    spacing_learn(&corpus->spacing, form, &example->arena);
    Item item = {.domain = names_add(&corpus->domains, domain)};
    item.words = kept(corpus, typed_words(&example->arena, question, example->place), "question",
                      example->place);
    item.symbols = kept(corpus, (Texts){pieces.items, pieces.count}, "form", example->place);
    PUSH(&corpus->items, item);
    corpus->hash =
        XXH64(form, strlen(form), XXH64(question, strlen(question), corpus->hash + item.domain));
    free(pieces.items);
}

void corpus_free(Corpus *corpus) {
    free(corpus->items.items);
    names_free(&corpus->domains);
    names_free(&corpus->spellings);
    spacing_free(&corpus->spacing);
}
