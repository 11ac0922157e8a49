#include "parser/untrained.h"

#include "link/affixes.h"
#include "link/bare_words.h"
#include "link/frames.h"
#include "link/packing.h"
#include "link/qualifiers.h"
#include "link/quoted_names.h"
#include "link/shorten.h"
#include "parser/speller.h"
#include "stream/example.h"
#include "text/form_tokens.h"

static Vocabulary learn_vocabulary(Material *material, const Settings *settings) {
    TokenCounts own = {.is_stated = {material->counts.is_stated[WORDS]}}, *counts = &own;
    vocabulary_extend(&own.stated, &material->counts.stated, WORDS);
    if (!settings->packing && settings->stage != COARSE) { // `vocab` lists the pieces of forms
        vocabulary_extend(&own.stated, &material->counts.stated, SYMBOLS);
        own.is_stated[SYMBOLS] = material->counts.is_stated[SYMBOLS];
    }
    const Corpus *corpus = stage_corpus(material, settings->stage);
    Arena scratch = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        Item item = corpus->items.items[i];
        arena_reset(&scratch);
        for (size_t w = 0; w < item.words.count; w++)
            token_counts_add(counts, WORDS, folded_word(&scratch, item.words.items[w]));
        for (size_t s = 0; s < item.symbols.count; s++)
            token_counts_add(counts, SYMBOLS, item.symbols.items[s]);
    }
    arena_free(&scratch);

    Vocabulary vocabulary = token_counts_vocabulary(counts, settings->min_count);
    if (settings->linking && settings->packing && settings->stage == WHOLE)
        frames_learn(&vocabulary.sides[SYMBOLS], corpus);
    if (settings->linking)
        add_linking_rows(&vocabulary, &counts->seen.sides[WORDS]);
    for (size_t i = 0; settings->stage == FINE && i < material->sketches.items.count; i++) {
        Texts symbols = material->sketches.items.items[i].symbols;
        for (size_t s = 0; s < symbols.count; s++)
            names_add(&vocabulary.sides[SKETCHES], symbols.items[s]);
    }
    token_counts_free(&own);
    return vocabulary;
}

static void inherit(Model *model, const Model *starting, const Material *material) {
    settings_need_same_shapes(model->settings, starting->settings);
    for (Side side = WORDS; side < SIDES; side++)
        vocabulary_extend(&model->vocabulary, &starting->vocabulary, side);
    if (!material->vectors.size)
        vectors_copy(&model->vectors, &starting->vectors);
    else if (starting->vectors.size ? !vectors_agree(&material->vectors, &starting->vectors)
                                    : model->settings.frozen_vectors)
        fail("the stream's word vectors are not those that the starting model was trained with");
    if (material->is_anonymised && lexicon_is_empty(&material->lexicon))
        lexicon_extend(&model->lexicon, &starting->lexicon);
    domains_extend(&model->domains, &starting->domains);
    spacing_extend(&model->spacing, &starting->spacing);
    casings_extend(&model->casings, &starting->casings);

    for (EndingKind kind = 0; kind < ENDING_KINDS; kind++)
        model->endings.of[kind] += starting->endings.of[kind];
    model->longest_form = starting->longest_form;
    model->names_arguments = starting->names_arguments;
    model->domains.usual = starting->domains.usual;
    names_extend(&model->quoted, &starting->quoted);
    names_extend(&model->bare_marks, &starting->bare_marks);
    names_extend(&model->guide.fillers, &starting->guide.fillers);
    relevance_extend(&model->relevance, &starting->relevance);
    if (!material->is_anonymised && !lexicon_is_empty(&starting->lexicon))
        note("the starting model's lexicon is dropped, since these examples are not anonymised");
}

static void learn_quoted(Names *quoted, Texts symbols) {
    bool in_string = false;
    for (size_t i = 0; i < symbols.count; i++) {
        if (in_string && !is_closing_quote(symbols.items[i]))
            names_add(quoted, symbols.items[i]);
        in_string = is_in_string_after(in_string, symbols.items[i]);
    }
}

// Examples without a domain of their own carry on the starting model's.
static const char *domain_name(const Domains *inherited, size_t known, const char *name) {
    bool joins = known && strcmp(name, DEFAULT_DOMAIN) == 0 &&
                 names_find(&inherited->names, name) == NO_NAME;
    return joins ? inherited->names.list.items[inherited->usual] : name;
}

// The smallest domain is taken to be the one that the others are there to help.
static void learn_domains(Domains *domains, const Corpus *corpus) {
    size_t count = corpus->domains.list.count, smallest = 0;
    const size_t *sizes = corpus->domain_sizes.items;
    size_t known = domains->symbols.count;
    for (const Item *item = corpus->items.items;
         item && item < corpus->items.items + corpus->items.count; item++) {
        for (size_t s = 0; s < item->symbols.count; s++)
            domains_add(domains,
                        domain_name(domains, known, corpus->domains.list.items[item->domain]),
                        item->symbols.items[s]);
    }
    for (size_t d = 0; d < count; d++)
        smallest = sizes[d] <= sizes[smallest] ? d : smallest;
    if (count)
        domains->usual = domain_number(domains, corpus->domains.list.items[smallest]);
}

static void prepare_corpora(Material *material, Model *model) {
    const Settings *settings = &model->settings;
    const PackingRules *rules =
        material->packing_rules.rules.count ? &material->packing_rules : nullptr;
    const Names *known = model->vocabulary.sides; // a starting model's, so far
    if ((settings->packing || settings->stage != WHOLE) && !material->corpus.items.count)
        fail_without_examples(TRAIN);
    for (size_t i = 0; stage_relevance(settings) > 0 && i < material->corpus.items.count; i++)
        if (!material->corpus.items.items[i].relevant.items)
            fail_at(material->corpus.items.items[i].place,
                    "this training example has no `relevant` words; add them with `relevance`, or "
                    "give --coarse-relevance 0 --fine-relevance 0");
    bool parts_symbols = settings->packing && settings->linking && settings->stage == WHOLE;
    if (parts_symbols)
        mask_quoted_names(&material->corpus);
    if (settings->recombine > 0 && settings->stage == WHOLE && !material->is_anonymised &&
        !material->is_augmented)
        add_shortened(&material->corpus);
    if (settings->stage != WHOLE) {
        corpus_free(&material->sketches);
        material->sketches = (Corpus){};
        corpus_of_sketches(&material->sketches, &material->corpus, settings->packing);
        guide_learn(&model->guide, &material->corpus);
    }
    if (settings->stage == FINE && settings->packing)
        pack_corpus(&material->sketches, rules, &known[SKETCHES]);
    if (settings->linking)
        bare_marks_learn(&model->bare_marks, &material->corpus);
    if (parts_symbols)
        part_affixes(&material->corpus, &known[SYMBOLS]);
    if (settings->packing)
        pack_corpus(stage_corpus(material, settings->stage), rules, &known[SYMBOLS]);
    if (parts_symbols)
        part_qualifiers(&material->corpus, &known[SYMBOLS]);
}

static bool nests_words(const Model *model, const Corpus *corpus) {
    Arena scratch = {};
    bool nests = true;
    for (size_t i = 0; nests && i < corpus->items.count; i++) {
        Texts symbols = corpus->items.items[i].symbols;
        Position at = {};
        arena_reset(&scratch);
        for (size_t s = 0; s < symbols.count; s++) {
            size_t id = vocabulary_id(&model->vocabulary, SYMBOLS, symbols.items[s]);
            nests &= at.depth || !model->inventory.spellings[id].is_word;
            at = position_after(at, &model->inventory.spellings[id], id, &scratch);
        }
    }
    arena_free(&scratch);
    return nests;
}

static void learn_from_whole_forms(Model *model, const Corpus *corpus) {
    Speller speller = speller_new(model);
    Arena scratch = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        arena_reset(&scratch);
        Item item = corpus->items.items[i];
        schema_learn(&model->schema, spell_form(&speller, item.symbols, &scratch), &scratch);
        Texts pieces = {speller.pieces.items, speller.pieces.count};
        model->names_arguments |= has_named_argument(pieces);
        for (size_t w = 0; w < item.words.count; w++)
            model->schema.wildcards |= wildcards_passed_on(pieces, item.words.items[w], &scratch);
    }
    arena_free(&scratch);
    speller_free(&speller);
}

static bool tells_domains_apart(const Settings *settings) {
    return settings->linking || stage_relevance(settings) > 0 ||
           stage_discriminator(settings) != 0 || settings->choose == BEST_ON_DEV;
}

Model *model_for(Material *material, Settings settings, const Model *starting, uint64_t seed) {
    Corpus *corpus = stage_corpus(material, settings.stage);
    settings_check(&settings);
    Model *model = allocate(1, sizeof *model);
    model->settings = settings;
    model->endings = material->endings;
    relevance_extend(&model->relevance, &material->relevance);
    if (starting)
        inherit(model, starting, material);
    prepare_corpora(material, model);
    Vocabulary own = learn_vocabulary(material, &settings);
    for (Side side = WORDS; side < SIDES; side++) {
        size_t added = vocabulary_extend(&model->vocabulary, &own, side);
        if (starting && added)
            note("added %zu %s token%s to the starting model", added, side_fields[side],
                 plural(added));
    }
    vocabulary_free(&own);

    if (material->is_anonymised)
        lexicon_extend(&model->lexicon, &material->lexicon);
    if (material->vectors.size)
        vectors_copy(&model->vectors, &material->vectors);

    if (tells_domains_apart(&settings))
        learn_domains(&model->domains, corpus);
    if (settings.linking)
        casings_learn(&model->casings, corpus);
    spacing_extend(&model->spacing, &corpus->spacing);
    for (size_t i = 0; i < corpus->items.count; i++) {
        model->longest_form = max_size(model->longest_form, corpus->items.items[i].symbols.count);
        learn_quoted(&model->quoted, corpus->items.items[i].symbols);
    }
    model_build(model);
    if (settings.stage != COARSE)
        learn_from_whole_forms(model, corpus);
    if (starting)
        schema_extend(&model->schema, &starting->schema);
    model->nests_words =
        settings.packing && (!starting || starting->nests_words) && nests_words(model, corpus);
    model_randomise(model, seed);
    return model;
}
