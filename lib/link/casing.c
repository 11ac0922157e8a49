#include "link/casing.h"

#include <utf8proc.h>

#include "base/utf8.h"
#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/numbers.h"
#include "text/stems.h"

enum { FEWEST_VOTES = 3 };

const char *const casing_names[CASINGS] = {"unaccented", "lower", "title",
                                           "upper",      "typed", "number"};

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
    if (casing == PLAIN_NUMBER)
        return plain_number(arena, typed);
    if (casing == AS_TYPED || (casing == TITLE_CASE && has_own_capitals(typed)))
        return typed;
    Buffer word = {};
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

// Where a governor has strings, they alone count: the next column is no value of the last.
typedef struct {
    CasingVotes votes;
    bool has_strings;
} Ballot;

typedef struct {
    Names governors, pairs;
    LIST(Ballot) ballots;
    Buffer key;
    bool has_options;
} Poll;

// A word votes once for each governor, or SQL's keywords would outvote the names.
static void vote(Poll *poll, const char *governor, const char *typed, const char *symbol,
                 bool in_string, Arena *arena) {
    buffer_clear(&poll->key);
    buffer_format(&poll->key, "%s\n%s\n%s\n%d", governor, typed, symbol, in_string);
    size_t known = poll->pairs.list.count, number = names_add(&poll->governors, governor);
    if (number == poll->ballots.count)
        PUSH(&poll->ballots, (Ballot){});
    Ballot *ballot = &poll->ballots.items[number];
    if (in_string && !ballot->has_strings)
        *ballot = (Ballot){.has_strings = true};
    if (names_add(&poll->pairs, poll->key.text) == known && in_string == ballot->has_strings)
        casing_vote(&ballot->votes, typed, symbol, arena);
}

static void set_casing(Casings *casings, const char *governor, Casing casing) {
    size_t number = names_add(&casings->governors, governor);
    if (number == casings->casings.count)
        PUSH(&casings->casings, casing);
    casings->casings.items[number] = casing;
}

Casing casing_after(const Casings *casings, const char *governor) {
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

// Values that always start with a capital get one, even if the training questions had it too.
static Casing own_casing(CasingVotes votes, Casing usual) {
    Casing winner = casing_winner(votes, usual);
    size_t most = votes.of[winner];
    bool are_titles =
        most >= FEWEST_VOTES && votes.of[TITLE_CASE] == most && votes.of[UPPER_CASE] < most;
    return are_titles ? TITLE_CASE : winner;
}

static void poll_item(Poll *poll, Item item, Arena *arena) {
    const char **plain = arena_allocate(arena, item.words.count, sizeof *plain),
               **numbers = arena_allocate(arena, item.words.count, sizeof *numbers);
    for (size_t w = 0; w < item.words.count; w++) {
        plain[w] = cased(UNACCENTED, item.words.items[w], arena);
        numbers[w] = plain_number(arena, plain[w]);
    }
    Governors walk = {};
    bool in_string = false;
    for (size_t s = 0; s < item.symbols.count; s++) {
        const char *symbol = item.symbols.items[s],
                   *plain_symbol = cased(UNACCENTED, symbol, arena);
        for (size_t w = 0; w < item.words.count; w++) {
            bool is_spelt = strcmp(plain[w], plain_symbol) == 0;
            if (!is_spelt && !(in_string && strcmp(numbers[w], symbol) == 0))
                continue;
            vote(poll, "", is_spelt ? item.words.items[w] : symbol, symbol, false, arena);
            vote(poll, next_governor(&walk, (Texts){item.symbols.items, s}, arena),
                 item.words.items[w], symbol, in_string, arena);
            break;
        }
        poll->has_options |= !in_string && is_option(symbol) && !is_sql_query(item.symbols);
        in_string = is_in_string_after(in_string, symbol);
    }
}

void casings_learn(Casings *casings, const Corpus *corpus) {
    Poll poll = {};
    Arena arena = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        arena_reset(&arena);
        poll_item(&poll, corpus->items.items[i], &arena);
    }
    // The first governor is the one for all. To a shell, letter case matters.
    // A starting model has seen more, so its choice stands.
    if (poll.ballots.count && !casings->casings.count)
        set_casing(
            casings, "",
            casing_winner(poll.ballots.items[0].votes, poll.has_options ? AS_TYPED : UNACCENTED));
    for (size_t i = 1; i < poll.ballots.count; i++) {
        const char *governor = poll.governors.list.items[i];
        Casing known = casing_after(casings, governor);
        Casing own = own_casing(poll.ballots.items[i].votes, known);
        if (own != known)
            set_casing(casings, governor, own);
    }
    arena_free(&arena);
    names_free(&poll.governors);
    names_free(&poll.pairs);
    free(poll.ballots.items);
    buffer_free(&poll.key);
}

void casings_extend(Casings *to, const Casings *from) {
    for (size_t i = 0; i < from->casings.count; i++)
        set_casing(to, from->governors.list.items[i], from->casings.items[i]);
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
