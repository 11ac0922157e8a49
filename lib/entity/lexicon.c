#include "entity/lexicon.h"

#include <ctype.h>

#include "base/limits.h"

static Entry copied(Lexicon *lexicon, Entry entry) {
    Arena *arena = &lexicon->arena;
    return (Entry){arena_copy(arena, entry.phrase), arena_copy(arena, entry.symbol),
                   arena_copy(arena, entry.type)};
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || !isascii(byte) || (byte && strchr("_.:$-", byte));
}

// Takes the next name from the text, which may have none.
static const char *homonym_key(Buffer *key, size_t phrase, const char **text) {
    while (**text && !is_name_byte(**text))
        ++*text;
    const char *name = *text;
    while (is_name_byte(**text))
        ++*text;
    buffer_clear(key);
    buffer_format(key, "%zu %.*s", phrase, (int)(*text - name), name);
    return key->text;
}

static void add_homonym(Lexicon *lexicon, size_t phrase, const char *symbol, Buffer *key) {
    size_t number = names_add(&lexicon->homonyms, homonym_key(key, phrase, &symbol));
    if (number == lexicon->meanings.count)
        PUSH(&lexicon->meanings, (SizeList){});
    PUSH(&lexicon->meanings.items[number], lexicon->entries.count);
}

void lexicon_add(Lexicon *lexicon, Entry entry, Place place) {
    TextList words = {};
    Buffer prefix = {};
    split_words(&lexicon->arena, entry.phrase, &words);
    if (!words.count || words.count > MAX_PHRASE_WORDS || !*entry.symbol)
        fail_at(place, "an entry needs a phrase of 1 to %d words, and a symbol", MAX_PHRASE_WORDS);
    size_t key = 0;
    for (size_t i = 0; i < words.count; i++) {
        buffer_add_token(&prefix, words.items[i]);
        if ((key = names_add(&lexicon->prefixes, prefix.text)) == lexicon->firsts.count)
            PUSH(&lexicon->firsts, NO_NAME);
    }
    if (lexicon->firsts.items[key] == NO_NAME)
        lexicon->firsts.items[key] = lexicon->entries.count;
    else
        add_homonym(lexicon, key, entry.symbol, &prefix);
    PUSH(&lexicon->entries, copied(lexicon, entry));
    free(words.items);
    buffer_free(&prefix);
}

static void compile_rule(Lexicon *lexicon, Entry rule, Place place) {
    PUSH(&lexicon->regexes,
         regex_new(rule.phrase, rule.symbol, REGEX_ANY_CASE | REGEX_WHOLE_WORDS, place));
}

void lexicon_add_rule(Lexicon *lexicon, Entry rule, Place place) {
    PUSH(&lexicon->rules, copied(lexicon, rule));
    compile_rule(lexicon, rule, place);
}

// The first item of a prefix list is a predicate, even if it is spelt like an entity.
static bool is_head(const char *form, const char *at) {
    while (at > form && at[-1] == ' ')
        at--;
    return *form == '(' && at > form && at[-1] == '(';
}

const char *find_symbol(const char *form, const char *from, const char *symbol) {
    size_t length = strlen(symbol);
    for (const char *at = from; length && (at = strstr(at, symbol)); at++)
        if ((at == form || !is_name_byte(at[-1])) && !is_name_byte(at[length]) &&
            at[length] != '(' && !is_head(form, at))
            return at;
    return nullptr;
}

static bool has_symbol_of(const Lexicon *lexicon, size_t entry, const char *form) {
    return find_symbol(form, form, lexicon->entries.items[entry].symbol);
}

// The earliest entry that the form has, or else the first.
static size_t meaning(const Lexicon *lexicon, size_t phrase, const char *form) {
    size_t first = lexicon->firsts.items[phrase], best = NO_NAME;
    if (!form || !lexicon->meanings.count || has_symbol_of(lexicon, first, form))
        return first;
    Buffer key = {};
    for (const char *rest = form, *before = nullptr; rest != before;) {
        before = rest;
        size_t number = names_find(&lexicon->homonyms, homonym_key(&key, phrase, &rest));
        SizeList entries = number == NO_NAME ? (SizeList){} : lexicon->meanings.items[number];
        for (size_t i = 0; i < entries.count && entries.items[i] < best; i++)
            best = has_symbol_of(lexicon, entries.items[i], form) ? entries.items[i] : best;
    }
    buffer_free(&key);
    return best == NO_NAME ? first : best;
}

// False if no phrase starts so.
static bool add_mention(const Lexicon *lexicon, const char *phrase, Span span, const char *form,
                        Mentions *found) {
    size_t key = names_find(&lexicon->prefixes, phrase),
           first = key == NO_NAME ? key : lexicon->firsts.items[key];
    if (first != NO_NAME) {
        const Entry *entry = &lexicon->entries.items[meaning(lexicon, key, form)];
        PUSH(found,
             (Mention){span, entry->symbol, entry->type, entry != &lexicon->entries.items[first]});
    }
    return key != NO_NAME;
}

static void find_phrases(const Lexicon *lexicon, const char *question, const char *form,
                         Place place, Arena *arena, Mentions *found) {
    TextList words = {};
    SpanList spans = {};
    Buffer prefix = {};
    locate_question_words(arena, question, place, &words, &spans);
    for (size_t start = 0; start < words.count; start++) {
        buffer_clear(&prefix);
        for (size_t end = start; end < words.count; end++) {
            buffer_add_token(&prefix, words.items[end]);
            Span span = {spans.items[start].start, spans.items[end].end};
            if (prefix.length > 2 && prefix.text[prefix.length - 2] == '\'') {
                const char *owner = without_possessive(arena, span_text(arena, question, span));
                add_mention(lexicon, folded_text(arena, owner),
                            (Span){span.start, span.start + strlen(owner)}, form, found);
            }
            if (!add_mention(lexicon, prefix.text, span, form, found))
                break;
        }
    }
    free(words.items);
    free(spans.items);
    buffer_free(&prefix);
}

static void find_patterns(const Lexicon *lexicon, const char *question, Place place, Arena *arena,
                          Mentions *found) {
    for (size_t i = 0; i < lexicon->rules.count; i++) {
        Regex *regex = lexicon->regexes.items[i];
        for (Span span = {}; regex_find(regex, question, span.end, &span, place);) {
            if (span.end <= span.start)
                fail_at(place, "the rule '%s' matches empty text", lexicon->rules.items[i].phrase);
            const char *symbol = regex_expand(regex, question, place);
            PUSH(found,
                 (Mention){span, arena_copy(arena, symbol), lexicon->rules.items[i].type, false});
        }
    }
}

// Equal lengths go in the order they were found: phrases from the left, then rules.
static int longer_first(const void *a, const void *b) {
    const Mention *x = *(const Mention *const *)a, *y = *(const Mention *const *)b;
    size_t x_length = x->span.end - x->span.start, y_length = y->span.end - y->span.start;
    return (x_length != y_length ? x_length > y_length : x < y) ? -1 : 1;
}

static int leftmost_first(const void *a, const void *b) {
    return ((const Mention *)a)->span.start < ((const Mention *)b)->span.start ? -1 : 1;
}

void lexicon_find(const Lexicon *lexicon, const char *question, const char *form, Place place,
                  Arena *arena, Mentions *mentions) {
    Mentions found = {};
    find_phrases(lexicon, question, form, place, arena, &found);
    find_patterns(lexicon, question, place, arena, &found);
    const Mention **ranked = arena_allocate(arena, found.count, sizeof *ranked);
    for (size_t i = 0; i < found.count; i++)
        ranked[i] = &found.items[i];
    qsort(ranked, found.count, sizeof *ranked, longer_first);

    char *taken = arena_zeroed(arena, strlen(question), 1);
    mentions->count = 0;
    for (size_t i = 0; i < found.count; i++) {
        Span span = ranked[i]->span;
        if (memchr(taken + span.start, 1, span.end - span.start))
            continue;
        memset(taken + span.start, 1, span.end - span.start);
        PUSH(mentions, *ranked[i]);
    }
    if (mentions->count)
        qsort(mentions->items, mentions->count, sizeof(Mention), leftmost_first);
    free(found.items);
}

static Value entries_value(Record *owner, const Entry *entries, size_t count) {
    Value array = value_array(owner, count);
    for (size_t i = 0; i < count; i++) {
        const char *texts[] = {entries[i].phrase, entries[i].symbol, entries[i].type};
        array.via.array.ptr[i] = value_texts(owner, &(TextList){texts, LENGTH(texts), 0});
    }
    return array;
}

void lexicon_describe(Record *record, const Lexicon *lexicon) {
    record_set(record, "entries",
               entries_value(record, lexicon->entries.items, lexicon->entries.count));
    record_set(record, "rules", entries_value(record, lexicon->rules.items, lexicon->rules.count));
}

static void read_entries(Lexicon *lexicon, Record *record, const char *key,
                         void add(Lexicon *, Entry, Place)) {
    const msgpack_object_array *list = &record_need(record, key, MSGPACK_OBJECT_ARRAY)->via.array;
    for (const Value *item = list->ptr; item < list->ptr + list->size; item++) {
        if (item->type != MSGPACK_OBJECT_ARRAY || item->via.array.size != 3)
            fail_at(record->place, "each of '%s' must be three strings", key);
        const Value *texts = item->via.array.ptr;
        add(lexicon,
            (Entry){value_as_text(record, &texts[0], key), value_as_text(record, &texts[1], key),
                    value_as_text(record, &texts[2], key)},
            record->place);
    }
}

void lexicon_read(Lexicon *lexicon, Record *record) {
    if (record_has(record, "entries"))
        read_entries(lexicon, record, "entries", lexicon_add);
    if (record_has(record, "rules"))
        read_entries(lexicon, record, "rules", lexicon_add_rule);
}

void lexicon_extend(Lexicon *to, const Lexicon *from) {
    Place place = {.source = "the lexicon"};
    for (size_t i = 0; i < from->entries.count; i++)
        lexicon_add(to, from->entries.items[i], place);
    for (size_t i = 0; i < from->rules.count; i++)
        lexicon_add_rule(to, from->rules.items[i], place);
}

bool lexicon_is_empty(const Lexicon *lexicon) {
    return !lexicon->entries.count && !lexicon->rules.count;
}

Lexicon lexicon_borrow(const Lexicon *lexicon) {
    Lexicon borrowed = *lexicon;
    memset(&borrowed.regexes, 0, sizeof borrowed.regexes);
    for (size_t i = 0; i < lexicon->rules.count; i++)
        compile_rule(&borrowed, lexicon->rules.items[i], (Place){.source = "the lexicon"});
    return borrowed;
}

void lexicon_return(Lexicon *borrowed) {
    for (size_t i = 0; i < borrowed->regexes.count; i++)
        regex_free(borrowed->regexes.items[i]);
    free(borrowed->regexes.items);
}

void lexicon_free(Lexicon *lexicon) {
    lexicon_return(lexicon);
    free(lexicon->entries.items);
    free(lexicon->rules.items);
    free(lexicon->firsts.items);
    for (size_t i = 0; i < lexicon->meanings.count; i++)
        free(lexicon->meanings.items[i].items);
    free(lexicon->meanings.items);
    names_free(&lexicon->homonyms);
    names_free(&lexicon->prefixes);
    arena_free(&lexicon->arena);
    *lexicon = (Lexicon){};
}
