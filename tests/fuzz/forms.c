// A form on the first line, and on the second another form, a sketch or a question.
#include "fuzz.h"

#include "base/utf8.h"
#include "eval/metrics.h"
#include "form/difference.h"
#include "form/sketch.h"
#include "form/sql_cuts.h"
#include "form/template.h"
#include "link/affixes.h"
#include "link/bare_words.h"
#include "link/endings.h"
#include "link/frames.h"
#include "link/packing.h"
#include "link/qualifiers.h"
#include "link/quoted_names.h"
#include "link/schema.h"
#include "link/shorten.h"
#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/sql_names.h"

static Arena arena;
static TextList pieces, others;
static Slots slots;
static Corpus corpus;
static Record example;

static void check_sketches(const char *form, const char *other) {
    Names general = {};
    form_tokens(&arena, other, &others);
    for (size_t i = 0; i < others.count; i++)
        if (may_be_general(others.items[i]))
            names_add(&general, others.items[i]);
    const char *sketches[] = {plain_sketch(&arena, form, &general, nullptr),
                              lambda_sketch(&arena, form)};
    names_free(&general);
    for (SketchStyle style = PLAIN_SKETCH; style < SKETCH_STYLES; style++) {
        sketch_pieces(&arena, sketches[style], true, &others);
        promise(strcmp(sketch_join(&arena, &others), sketches[style]) == 0, "a sketch joins up");
        sketch_slots(&arena, &others, style, &slots);
        promise(slots_fit(&slots, pieces.items, pieces.count), "a sketch fits its form");
        sketch_pieces(&arena, other, true, &others);
        sketch_slots(&arena, &others, style, &slots);
    }
}

static void check_packing(const char *form, const char *question) {
    record_reset(&example, "example");
    record_set_text(&example, "question", question);
    record_set_text(&example, "form", form);
    corpus_add(&corpus, &example);
    mask_quoted_names(&corpus);
    pieces.count = 0;
    for (size_t i = 0; i < corpus.items.items->symbols.count; i++)
        PUSH(&pieces, corpus.items.items->symbols.items[i]);
    add_shortened(&corpus);

    Names known = {};
    endings_learn(&(EndingVotes){}, question, corpus.items.items->symbols, &arena);
    bare_marks_learn(&known, &corpus);
    bare_words(&known, corpus.items.items->words, &arena);
    static const char *const affixes[] = {"/\t", "\t/", "+\t", "-\t", "\t.", "\t_\t"};
    for (size_t i = 0; i < LENGTH(affixes); i++)
        names_add(&known, affixes[i]);
    part_affixes(&corpus, &known);
    names_free(&known);
    pack_corpus(&corpus, nullptr, nullptr);
    Names symbols = {};
    frames_learn(&symbols, &corpus);
    names_add(&symbols, "\" {lower _ lower}");
    names_extend(&symbols, &corpus.spellings);
    framings_of(&symbols, &arena);
    names_free(&symbols);
    part_qualifiers(&corpus, &(Names){});
    Texts units = corpus.items.items->symbols;
    others.count = 0;
    for (size_t i = 0; i < units.count; i++) {
        read_spelling(&arena, units.items[i]);
        add_unpacked(&arena, units.items[i], &others);
    }
    close_brackets(&others);
    bool is_same = others.count == pieces.count;
    for (size_t i = 0; is_same && i < others.count; i++)
        is_same = strcmp(others.items[i], pieces.items[i]) == 0;
    promise(is_same || !form_is_balanced(form) || corpus.items.items->quoting_form,
            "packing is undone");
}

static void check_schema(const char *form, const char *other) {
    Schema schema = {};
    schema_learn(&schema, form, &arena);
    Texts units = {arena_duplicate(&arena, pieces.items, pieces.count, sizeof(char *)),
                   pieces.count};
    wildcards_passed_on(units, other, &arena);
    escape_patterns(units, memset(arena_allocate(&arena, units.count, 1), 1, units.count),
                    wildcards_in("%_"), &arena);
    promise(schema_doubt(&schema, other, false, &arena) >= 0, "doubt is never negative");
    promise(!schema_rules_out(&schema, form, &arena), "what training had is allowed");
    schema_free(&schema);
}

static void check_cuts(const char *form) {
    Tree tree = tree_parse(&arena, form);
    SqlTokens query = sql_tokens(&tree);
    Cuts cuts = sql_cuts(query, "key", &arena);
    for (size_t i = 0; i < cuts.count; i++)
        promise(cuts.items[i].rest.count && cuts.items[i].gone.count, "a cut has two sides");
}

static void check(void *context) {
    char *other = context;
    const char *form = strsep(&other, "\n");
    form = form_tidy(&arena, form);
    other = tidy_text(&arena, other ? other : "x");
    form_check(form, (Place){});
    judge(form, other, &arena);
    promise(!*form || judge(form, form, &arena).right[RENAMED], "a form equals itself");
    form_template(&arena, form);
    promise(strlen(with_masked_names(form, &arena)) == strlen(form), "masking keeps every byte");
    form_difference(&arena, form, other);
    form_pieces(&arena, form, &pieces);
    check_schema(form, other);
    check_cuts(form);
    check_sketches(form, other);
    check_packing(form, other);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!utf8_is_text((const char *)data, size))
        return 0;
    arena_reset(&arena);
    survives(check, arena_text(&arena, (const char *)data, size));
    corpus_free(&corpus);
    corpus = (Corpus){};
    return 0;
}
