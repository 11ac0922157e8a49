#include "link/casing.h"

#include <utf8proc.h>

#include "base/utf8.h"
#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/stems.h"

const char *const casing_names[CASINGS] = {"unaccented", "lower", "title", "upper", "typed"};

// McKinley, eBay and IBM, but not a whole word in capitals.
static bool has_own_capitals(const char *word) {
    size_t upper = 0, lower = 0;
    for (int32_t point; (point = next_character(&word));) {
        upper += utf8proc_category(point) == UTF8PROC_CATEGORY_LU;
        lower += utf8proc_category(point) == UTF8PROC_CATEGORY_LL;
    }
    return upper && (lower || upper <= 3);
}

const char *cased(Casing casing, const char *typed, Arena *arena) {
    if (casing == AS_TYPED || (casing == TITLE_CASE && has_own_capitals(typed)))
        return typed;
    Buffer word = {0};
    utf8proc_uint8_t bytes[4];
    for (int32_t point; (point = next_character(&typed));) {
        bool raises = casing == UPPER_CASE || (casing == TITLE_CASE && !word.length);
        buffer_add(&word, (char *)bytes,
                   (size_t)utf8proc_encode_char(
                       raises ? utf8proc_toupper(point) : utf8proc_tolower(point), bytes));
    }
    const char *text = buffer_finish(&word, arena);
    return casing == UNACCENTED ? without_accents(arena, text) : text;
}

Casing casing_named(const char *name) {
    Casing casing = UNACCENTED;
    while (casing < CASINGS && strcmp(casing_names[casing], name) != 0)
        casing++;
    return casing;
}

void casing_vote(CasingVotes *votes, const char *typed, const char *written, Arena *arena) {
    for (Casing casing = UNACCENTED; casing < CASINGS; casing++)
        votes->of[casing] += strcmp(cased(casing, typed, arena), written) == 0;
}

typedef struct {
    Names governors, pairs;
    LIST(CasingVotes) votes;
    Buffer key;
} Poll;

// A word votes once for each governor, or SQL's keywords would outvote the names.
static void vote(Poll *poll, const char *governor, const char *typed, const char *symbol,
                 Arena *arena) {
    buffer_clear(&poll->key);
    buffer_format(&poll->key, "%s\n%s\n%s", governor, typed, symbol);
    size_t known = poll->pairs.list.count, number = names_add(&poll->governors, governor);
    if (number == poll->votes.count)
        PUSH(&poll->votes, (CasingVotes){0});
    if (names_add(&poll->pairs, poll->key.text) == known)
        casing_vote(&poll->votes.items[number], typed, symbol, arena);
}

static void set_casing(Casings *casings, const char *governor, Casing casing) {
    size_t number = names_add(&casings->governors, governor);
    if (number == casings->casings.count)
        PUSH(&casings->casings, casing);
    casings->casings.items[number] = casing;
}

static Casing casing_after(const Casings *casings, const char *governor) {
    size_t number = names_find(&casings->governors, governor);
    if (number == NO_NAME)
        number = names_find(&casings->governors, "");
    return number == NO_NAME ? UNACCENTED : casings->casings.items[number];
}

Casing casing_winner(CasingVotes votes, Casing preferred) {
    for (Casing casing = UNACCENTED; casing < CASINGS; casing++)
        if (votes.of[casing] > votes.of[preferred])
            preferred = casing;
    return preferred;
}

static void poll_item(Poll *poll, Item item, Arena *arena) {
    const char **plain = arena_allocate(arena, item.words.count, sizeof *plain);
    for (size_t w = 0; w < item.words.count; w++)
        plain[w] = cased(UNACCENTED, item.words.items[w], arena);
    for (size_t s = 0; s < item.symbols.count; s++) {
        const char *symbol = item.symbols.items[s],
                   *plain_symbol = cased(UNACCENTED, symbol, arena);
        for (size_t w = 0; w < item.words.count; w++) {
            if (strcmp(plain[w], plain_symbol) != 0)
                continue;
            vote(poll, "", item.words.items[w], symbol, arena);
            vote(poll, governor_of((Texts){item.symbols.items, s}, arena), item.words.items[w],
                 symbol, arena);
            break;
        }
    }
}

void casings_learn(Casings *casings, const Corpus *corpus) {
    Poll poll = {0};
    Arena arena = {0};
    for (size_t i = 0; i < corpus->items.count; i++) {
        arena_reset(&arena);
        poll_item(&poll, corpus->items.items[i], &arena);
    }
    // The first governor is the one for all. A starting model has seen more, so its choice stands.
    if (poll.votes.count && !casings->casings.count)
        set_casing(casings, "", casing_winner(poll.votes.items[0], UNACCENTED));
    for (size_t i = 1; i < poll.votes.count; i++) {
        const char *governor = poll.governors.list.items[i];
        Casing known = casing_after(casings, governor);
        if (casing_winner(poll.votes.items[i], known) != known)
            set_casing(casings, governor, casing_winner(poll.votes.items[i], known));
    }
    arena_free(&arena);
    names_free(&poll.governors);
    names_free(&poll.pairs);
    free(poll.votes.items);
    buffer_free(&poll.key);
}

void casings_extend(Casings *to, const Casings *from) {
    for (size_t i = 0; i < from->casings.count; i++)
        set_casing(to, from->governors.list.items[i], from->casings.items[i]);
}

const char *spell_copy(const Casings *casings, const char *typed, Texts before, Arena *arena) {
    return cased(casing_after(casings, governor_of(before, arena)), typed, arena);
}

Value casings_value(Record *owner, const Casings *casings) {
    Value map = value_map(owner, casings->casings.count);
    for (size_t i = 0; i < casings->casings.count; i++)
        value_map_add(&map, casings->governors.list.items[i],
                      value_text_view(casing_names[casings->casings.items[i]]));
    return map;
}

void casings_read(Casings *casings, Record *owner, const Value *map) {
    for (size_t i = 0; i < map->via.map.size; i++) {
        const char *name = value_as_text(owner, &map->via.map.ptr[i].val, "casing");
        Casing casing = casing_named(name);
        if (casing == CASINGS)
            fail_at(owner->place, "the model's casing '%s' needs a newer sempipe", name);
        set_casing(casings, value_as_text(owner, &map->via.map.ptr[i].key, "casing"), casing);
    }
}

void casings_free(Casings *casings) {
    names_free(&casings->governors);
    free(casings->casings.items);
}
