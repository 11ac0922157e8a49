#include "link/frames.h"

#include "link/casing.h"
#include "text/form_tokens.h"
#include "text/stems.h"

enum { FEWEST_NAMES = 3, MOST_WORDS = 8 };

typedef struct {
    const char *prefix, *suffix;
    const char *joint; // between the words; null until a name of several shows it
    Casing first, later;
} Frame;

// A symbol taken apart.
typedef struct {
    Frame frame;
    Texts words, plain; // none if it cannot be
} Name;

static const char *frame_text(Frame frame, Buffer *text) {
    buffer_clear(text);
    buffer_format(text, "\" %s{%s %s %s}%s", frame.prefix, casing_names[frame.first], frame.joint,
                  casing_names[frame.later], frame.suffix);
    return text->text;
}

// What a damaged model's frame lacks is empty.
static const char *next_field(char **rest, const char *end) {
    return *rest ? strsep(rest, end) : "";
}

static Frame read_frame(const char *text, Arena *arena) {
    char *rest = arena_copy(arena, text + 2);
    Frame frame = {.prefix = next_field(&rest, "{")};
    frame.first = casing_named(next_field(&rest, " "));
    frame.joint = next_field(&rest, " ");
    frame.later = casing_named(next_field(&rest, "}"));
    frame.suffix = next_field(&rest, "");
    return frame;
}

static const char *affixes_of(Frame frame, Arena *arena) {
    return arena_join(arena, arena_join(arena, frame.prefix, " "), frame.suffix);
}

static const char *plain_word(Arena *arena, const char *word) {
    return without_accents(arena, folded_word(arena, word));
}

// False unless the words are all joined alike.
static bool split_name(Name *name, const char *text, Arena *arena) {
    for (size_t length; (length = name_word_length(text)) && name->words.count < MOST_WORDS;) {
        const char *word = name->words.items[name->words.count++] = arena_text(arena, text, length);
        name->plain.items[name->plain.count++] = plain_word(arena, word);
        text += length;
        if (!*text)
            return true;
        const char *joint = arena_text(arena, text, !name_word_length(text));
        if (name->frame.joint && strcmp(joint, name->frame.joint) != 0)
            break;
        name->frame.joint = joint;
        text += strlen(joint);
    }
    return false;
}

// A plain word needs no frame, and a copy would lose its possessive.
static Name name_of(const char *symbol, Arena *arena) {
    Spelling spelling = read_spelling(arena, symbol);
    if (!spelling.is_word || spelling.name.count < (spelling.is_qualified ? 1U : 2U) ||
        strpbrk(symbol, "' "))
        return (Name){};
    Span span = spelling.name_span;
    Name name = {{.prefix = arena_text(arena, symbol, span.start), .suffix = symbol + span.end},
                 {arena_allocate(arena, MOST_WORDS, sizeof(char *)), 0},
                 {arena_allocate(arena, MOST_WORDS, sizeof(char *)), 0}};
    return split_name(&name, span_text(arena, symbol, span), arena) ? name : (Name){};
}

static bool joins_alike(Frame frame, Name name) {
    return !frame.joint || !name.frame.joint || strcmp(frame.joint, name.frame.joint) == 0;
}

size_t place_of_name(Texts question, Texts words, Arena *scratch) {
    return place_of_words(question, words, plain_word, scratch);
}

// What the corpus shows of one of its spellings.
typedef struct {
    bool is_used;
    Name name;
    const char **typed; // its words in a question; null if any question lacks them
} Usage;

// And of the names with one prefix and suffix.
typedef struct {
    Frame frame;
    size_t names, spelt;
    CasingVotes first, later;
} Kind;

typedef LIST(Kind) Kinds;

static void note_usages(Usage *usages, const Corpus *corpus, Item item, Arena *arena) {
    Arena scratch = {};
    bool in_string = false;
    for (size_t s = 0; s < item.symbols.count; s++) {
        const char *symbol = item.symbols.items[s];
        Usage *usage = &usages[names_find(&corpus->spellings, symbol)];
        in_string = is_in_string_after(in_string, symbol);
        if (in_string || (usage->is_used && !usage->typed))
            continue;
        if (!usage->is_used)
            *usage = (Usage){.is_used = true, .name = name_of(symbol, arena)};
        size_t place = usage->name.words.count
                           ? place_of_name(item.words, usage->name.plain, &scratch)
                           : NO_NAME;
        usage->typed = place == NO_NAME ? nullptr : item.words.items + place;
    }
    arena_free(&scratch);
}

static void count_name(Kind *kind, Usage usage, Arena *arena) {
    kind->names++;
    if (!usage.typed || !joins_alike(kind->frame, usage.name))
        return;
    kind->spelt++;
    kind->frame.joint = kind->frame.joint ? kind->frame.joint : usage.name.frame.joint;
    for (size_t w = 0; w < usage.name.words.count; w++)
        casing_vote(w ? &kind->later : &kind->first, usage.typed[w], usage.name.words.items[w],
                    arena);
}

static Kinds kinds_of(const Corpus *corpus, Arena *arena) {
    Usage *usages = arena_zeroed(arena, corpus->spellings.list.count, sizeof *usages);
    for (size_t i = 0; i < corpus->items.count; i++)
        if (!is_sql_query(corpus->items.items[i].symbols)) // its values are strings already
            note_usages(usages, corpus, corpus->items.items[i], arena);
    Kinds kinds = {};
    Names affixes = {};
    for (const Usage *usage = usages; usage < usages + corpus->spellings.list.count; usage++) {
        if (!usage->name.words.count)
            continue;
        Frame frame = usage->name.frame;
        size_t number = names_add(&affixes, affixes_of(frame, arena));
        if (number >= kinds.count)
            PUSH(&kinds, (Kind){.frame = {.prefix = frame.prefix, .suffix = frame.suffix}});
        count_name(&kinds.items[number], *usage, arena);
    }
    names_free(&affixes);
    return kinds;
}

void frames_learn(Names *symbols, const Corpus *corpus) {
    Arena arena = {};
    Buffer text = {};
    Kinds kinds = kinds_of(corpus, &arena);
    const char *usual_joint = "_"; // for a kind that has had only single words
    for (size_t i = kinds.count; i-- > 0;)
        usual_joint = kinds.items[i].frame.joint ? kinds.items[i].frame.joint : usual_joint;
    for (size_t i = 0; i < kinds.count; i++) {
        Kind kind = kinds.items[i];
        if (kind.spelt < FEWEST_NAMES || 2 * kind.spelt < kind.names)
            continue;
        kind.frame.joint = kind.frame.joint ? kind.frame.joint : usual_joint;
        kind.frame.first = casing_winner(kind.first, UNACCENTED);
        kind.frame.later = casing_winner(kind.later, kind.frame.first);
        names_add(symbols, frame_text(kind.frame, &text));
        names_add(symbols, FRAME_END);
    }
    free(kinds.items);
    buffer_free(&text);
    arena_free(&arena);
}

const Framing *framings_of(const Names *symbols, Arena *arena) {
    const TextList *texts = &symbols->list;
    Names affixes = {};
    SizeList frames = {};
    for (size_t i = 0; i < texts->count; i++)
        if (is_frame(texts->items[i]) &&
            names_add(&affixes, affixes_of(read_frame(texts->items[i], arena), arena)) ==
                frames.count)
            PUSH(&frames, i);
    Framing *framings =
        frames.count ? arena_zeroed(arena, texts->count, sizeof *framings) : nullptr;
    for (size_t i = 0; framings && i < texts->count; i++) {
        Name name = name_of(texts->items[i], arena);
        size_t kind =
            name.words.count ? names_find(&affixes, affixes_of(name.frame, arena)) : NO_NAME;
        if (kind != NO_NAME &&
            joins_alike(read_frame(texts->items[frames.items[kind]], arena), name))
            framings[i] = (Framing){frames.items[kind], name.plain};
    }
    free(frames.items);
    names_free(&affixes);
    return framings;
}

// A hyphen in the question parts two words, but not those of a number or a date.
static const char *filled(Frame frame, Texts words, Arena *arena) {
    Buffer token = {};
    buffer_add_text(&token, frame.prefix);
    for (size_t i = 0, count = 0; i < words.count; i++) {
        const char *hyphen = strpbrk(words.items[i], "0123456789") ? "" : "-";
        for (char *rest = arena_copy(arena, words.items[i]); rest; count++)
            buffer_format(&token, "%s%s", count ? frame.joint : "",
                          cased(count ? frame.later : frame.first, strsep(&rest, hyphen), arena));
    }
    buffer_add_text(&token, frame.suffix);
    return buffer_finish(&token, arena);
}

Texts unframed(Texts units, Arena *arena) {
    Texts tokens = {arena_allocate(arena, units.count, sizeof(char *)), 0};
    for (size_t i = 0; i < units.count; i++) {
        const char *unit = units.items[i];
        if (is_frame(unit)) {
            Texts words = {units.items + i + 1, 0};
            while (++i < units.count && !is_closing_quote(units.items[i]))
                words.count++;
            unit = filled(read_frame(unit, arena), words, arena);
        }
        tokens.items[tokens.count++] = unit;
    }
    return tokens;
}
