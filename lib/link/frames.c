#include "link/frames.h"

#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/stems.h"

enum { FEWEST_NAMES = 3, MOST_WORDS = 8 };

static const char closing_quote[] = " \"";

// One of the corpus's spellings.
typedef struct {
    Texts words;       // none unless it could be framed
    const char *joint; // between the words; NULL if there is just one
    size_t frame;      // by its prefix and suffix
    bool is_used, stays_whole;
} Name;

typedef struct {
    const char *prefix, *suffix, *joint;
    size_t names, spelt;
} Frame;

typedef struct {
    Corpus *corpus;
    Name *names;

    Names affixes;
    LIST(Frame) frames;
    Buffer text;
    Arena arena;
} Framer;

// No words if they are not all joined alike.
static Name split_name(const char *text, Arena *arena) {
    Name name = {.words.items = arena_allocate(arena, MOST_WORDS, sizeof(char *))};
    for (size_t length; (length = name_word_length(text)) && name.words.count < MOST_WORDS;) {
        name.words.items[name.words.count++] = arena_text(arena, text, length);
        text += length;
        if (!*text)
            return name;
        const char *joint = arena_text(arena, text, !name_word_length(text));
        if (name.joint && strcmp(joint, name.joint) != 0)
            break;
        name.joint = joint;
        text += strlen(joint);
    }
    return (Name){0};
}

static Name name_of(Framer *framer, const char *symbol) {
    Arena *arena = &framer->arena;
    Spelling spelling = read_spelling(arena, symbol);
    if (!spelling.is_word || !spelling.name.count)
        return (Name){0};
    Span span = spelling.name_span;
    Name name = split_name(arena_text(arena, symbol + span.start, span.end - span.start), arena);
    if (name.words.count < (spelling.is_qualified ? 1U : 2U)) // a plain word needs no frame
        return (Name){0};
    Frame frame = {.prefix = arena_text(arena, symbol, span.start), .suffix = symbol + span.end};
    buffer_clear(&framer->text);
    buffer_format(&framer->text, "%s %s", frame.prefix, frame.suffix);
    name.frame = names_add(&framer->affixes, framer->text.text);
    if (name.frame == framer->frames.count)
        PUSH(&framer->frames, frame);
    return name;
}

static const char *plain_word(Arena *arena, const char *word) {
    return without_accents(arena, folded_word(arena, word));
}

static bool spells(Texts question, Texts name, Arena *scratch) {
    for (size_t start = 0; start + name.count <= question.count; start++) {
        size_t same = 0;
        while (same < name.count && strcmp(plain_word(scratch, question.items[start + same]),
                                           plain_word(scratch, name.items[same])) == 0)
            same++;
        if (same == name.count)
            return true;
    }
    return false;
}

static Name *name_for(const Framer *framer, const char *symbol) {
    return &framer->names[names_find(&framer->corpus->spellings, symbol)];
}

static void find_names(Framer *framer, Item item, const Names *known, Arena *scratch) {
    bool in_string = false, is_sql = is_sql_query(item.symbols);
    for (size_t s = 0; s < item.symbols.count; s++) {
        const char *symbol = item.symbols.items[s];
        Name *name = name_for(framer, symbol);
        if (!name->is_used) {
            *name = name_of(framer, symbol);
            name->is_used = true;
            name->stays_whole = names_find(known, symbol) != NO_NAME;
        }

        if (name->words.count && !name->stays_whole)
            name->stays_whole = is_sql || in_string || !spells(item.words, name->words, scratch);
        in_string = is_in_string_after(in_string, symbol);
    }
}

// A frame that has had only single words joins them as the others do.
static void count_names(Framer *framer, size_t spellings, const Names *known) {
    const char *usual = NULL;
    for (size_t i = 0; i < spellings; i++) {
        Name *name = &framer->names[i];
        if (!name->words.count ||
            names_find(known, framer->corpus->spellings.list.items[i]) != NO_NAME)
            continue;
        Frame *frame = &framer->frames.items[name->frame];
        if (!name->stays_whole && name->joint) {
            frame->joint = frame->joint ? frame->joint : name->joint;
            usual = usual ? usual : name->joint;
            name->stays_whole = strcmp(frame->joint, name->joint) != 0;
        }
        frame->names++;
        frame->spelt += !name->stays_whole;
    }
    for (size_t i = 0; i < framer->frames.count; i++)
        if (!framer->frames.items[i].joint)
            framer->frames.items[i].joint = usual ? usual : "_";
}

// NULL if the name stays whole.
static const char *opening_for(Framer *framer, const Name *name, const Names *known) {
    if (!name->words.count || name->stays_whole)
        return NULL;
    Frame frame = framer->frames.items[name->frame];
    buffer_clear(&framer->text);
    buffer_format(&framer->text, "\" %s{%s}%s", frame.prefix, frame.joint, frame.suffix);
    bool is_open = (frame.spelt >= FEWEST_NAMES && 2 * frame.spelt >= frame.names) ||
                   names_find(known, framer->text.text) != NO_NAME;
    return is_open ? corpus_spelling(framer->corpus, framer->text.text) : NULL;
}

static void frame_form(Framer *framer, Texts *form, const Names *known, TextList *units) {
    Corpus *corpus = framer->corpus;
    units->count = 0;
    for (size_t s = 0; s < form->count; s++) {
        const Name *name = name_for(framer, form->items[s]);
        const char *opening = opening_for(framer, name, known);
        PUSH(units, opening ? opening : form->items[s]);
        for (size_t w = 0; opening && w <= name->words.count; w++)
            PUSH(units, corpus_spelling(corpus, w < name->words.count ? name->words.items[w]
                                                                      : closing_quote));
    }
    if (units->count > form->count)
        *form = corpus_texts(corpus, (Texts){units->items, units->count});
}

void frame_names(Corpus *corpus, const Names *known) {
    size_t spellings = corpus->spellings.list.count;
    Framer framer = {.corpus = corpus, .names = allocate(spellings, sizeof(Name))};
    Arena scratch = {0};
    for (size_t i = 0; i < corpus->items.count; i++) {
        arena_reset(&scratch);
        find_names(&framer, corpus->items.items[i], known, &scratch);
    }
    count_names(&framer, spellings, known);
    TextList units = {0};
    for (size_t i = 0; i < corpus->items.count; i++)
        frame_form(&framer, &corpus->items.items[i].symbols, known, &units);
    free(units.items);
    free(framer.names);
    free(framer.frames.items);
    names_free(&framer.affixes);
    buffer_free(&framer.text);
    arena_free(&framer.arena);
    arena_free(&scratch);
}

Texts unframed(Texts units, Arena *arena) {
    Texts tokens = {arena_allocate(arena, units.count, sizeof(char *)), 0};
    for (size_t i = 0; i < units.count; i++) {
        const char *unit = units.items[i];
        if (!is_frame(unit)) {
            tokens.items[tokens.count++] = unit;
            continue;
        }
        char *suffix = arena_copy(arena, unit + 2);
        const char *prefix = strsep(&suffix, "{"), *joint = strsep(&suffix, "}");
        Buffer token = {0};
        buffer_add_text(&token, prefix);
        for (size_t first = ++i; i < units.count && !is_closing_quote(units.items[i]); i++)
            buffer_format(&token, "%s%s", i > first && joint ? joint : "", units.items[i]);
        buffer_add_text(&token, suffix ? suffix : "");
        tokens.items[tokens.count++] = buffer_finish(&token, arena);
    }
    return tokens;
}
