#include "parser/parser.h"

#include <math.h>

#include "entity/markers.h"
#include "form/tree.h"
#include "link/bare_words.h"
#include "nn/memo.h"
#include "parser/linker.h"
#include "parser/pairing.h"
#include "parser/search.h"
#include "parser/speller.h"
#include "stream/example.h"
#include "stream/json.h"

struct Parser {
    const Model *model;
    ParserOptions options;
    Parser *coarse; // may be null
    Linker *linker;
    Search *search;
    Speller speller;
    Lexicon lexicon;
    Mentions mentions;
    Nearness nearness;
    Arena scratch;
    Tape tape; // for looking inside; its arena holds all that one call makes
};

// What an answer needs of its question.
typedef struct {
    Wording wording;
    Entities entities;
} Asked;

Question question_of(Record *example, bool with_sketch, Arena *arena) {
    if (with_sketch && !record_has(example, "sketch"))
        fail_at(example->place, "this example has no gold sketch; `sketch` adds one");
    return (Question){arena_copy(arena, record_need_text(example, "question")),
                      arena_copy(arena, record_format(example, "domain")),
                      example->place,
                      record_get(example, "entities") != nullptr,
                      with_sketch ? arena_copy(arena, record_need_text(example, "sketch"))
                                  : nullptr,
                      marked_words(arena, example)};
}

void need_domain(const Model *model, const char *domain) {
    const Names *domains = &model->domains.names;
    if (domain && domains->list.count && names_find(domains, domain) == NO_NAME)
        fail("the model was not trained on the domain '%s'", domain);
}

Parser *parser_new(const Model *model, ParserOptions options) {
    Parser *parser = allocate(1, sizeof *parser);
    *parser = (Parser){.model = model,
                       .options = options,
                       .coarse = model->coarse ? parser_new(model->coarse, options) : nullptr,
                       .linker = linker_new(model),
                       .search = search_new(model, options.beam),
                       .speller = speller_new(model),
                       .lexicon = lexicon_borrow(&model->lexicon),
                       .tape.memos = memos_new()};
    return parser;
}

void parser_free(Parser *parser) {
    if (!parser)
        return;
    parser_free(parser->coarse);
    search_free(parser->search);
    linker_free(parser->linker);
    speller_free(&parser->speller);
    lexicon_return(&parser->lexicon);
    free(parser->mentions.items);
    nearness_free(&parser->nearness);
    memos_free(parser->tape.memos);
    tape_free(&parser->tape);
    arena_free(&parser->scratch);
    free(parser);
}

static Positions own_marks(Parser *parser, Item item, Arena *arena) {
    const Model *model = parser->model;
    const TextList *domains = &model->domains.names.list;
    const char *domain = domains->count ? domains->items[item.domain] : "";
    if (names_find(&model->relevance.keywords.names, domain) == NO_NAME || !model->vectors.size)
        fail_at(item.place, "the model needs `relevant` words, and cannot mark them itself, since "
                            "its training stream had not been through `relevance`");
    return relevant_words(&parser->nearness, &model->relevance, &model->vectors, domain, item.words,
                          arena);
}

static Example prepare(Parser *parser, Question question, Asked *asked) {
    const Model *model = parser->model;
    Arena *arena = &parser->tape.arena;
    const Names *domains = &model->domains.names;
    if (domains->list.count > 1 && question.domain && *question.domain &&
        strcmp(question.domain, DEFAULT_DOMAIN) != 0 &&
        names_find(domains, question.domain) == NO_NAME)
        fail_at(question.place, "the model knows several domains, but not '%s'", question.domain);
    const char *text = tidy_text(arena, question.text);
    asked->wording.has_markers = question.is_anonymised || !lexicon_is_empty(&model->lexicon);
    if (!question.is_anonymised && !lexicon_is_empty(&model->lexicon)) {
        lexicon_find(&parser->lexicon, text, nullptr, question.place, arena, &parser->mentions);
        text = mark_question(&asked->entities, &parser->mentions, text, nullptr, arena);
        question.relevant = (Positions){}; // the words have moved
    }
    asked->wording.words = typed_words(arena, text, question.place);
    if (model->settings.linking)
        asked->wording.endings = endings_of(text, arena);
    Item item = {.words = asked->wording.words,
                 .domain = domain_number(&model->domains, question.domain),
                 .sketch = question.sketch,
                 .relevant = question.relevant,
                 .place = question.place};
    if (stage_relevance(&model->settings) > 0 && !item.relevant.items)
        item.relevant = own_marks(parser, item, arena);
    return link_item(parser->linker, item, nullptr, arena);
}

static Texts units_of(Parser *parser, Example example, Parse parse, const Asked *asked) {
    example.form = parse.form;
    return spell_units(&parser->speller, &example, asked->wording, &parser->tape.arena);
}

static const char *spell(Parser *parser, Texts units, const Asked *asked) {
    Arena *arena = &parser->tape.arena;
    const char *form = spell_form(&parser->speller, units, arena);
    return parser->model->settings.stage == COARSE ? form
                                                   : restore_form(&asked->entities, form, arena);
}

typedef struct {
    Parser *parser;
    const Example *examples;
    const Asked *asked;
} Batch;

static double doubt_of(void *context, size_t question, Tokens form, bool is_whole) {
    const Batch *batch = context;
    Parser *parser = batch->parser;
    Arena *arena = &parser->scratch;
    arena_reset(arena);
    Example example = batch->examples[question];
    example.form = form;
    Texts units = spell_units(&parser->speller, &example, batch->asked[question].wording, arena);
    return schema_doubt(&parser->model->schema, spell_form(&parser->speller, units, arena),
                        is_whole, arena);
}

// The parses share the confidence that the networks have in them together. Label smoothing holds
// even a certain choice below 1, which is undone here.
static double *confidences_of(Parser *parser, Parses parses, const Example *question) {
    const Model *model = parser->model;
    Arena *arena = &parser->tape.arena;
    double *weights = arena_allocate(arena, parses.count, sizeof *weights);
    double together = 0, best = -INFINITY, total = 0;
    for (size_t i = 0; i < parses.count; i++) {
        Parse parse = parses.items[i];
        weights[i] = parse.log_probability -
                     (double)(parse.form.count + 1) * log1p(-model->settings.label_smoothing);
        together += parse.truncated ? 0 : exp(weights[i]);
        weights[i] -= parse.doubt;
        if (model->channel.count && model->settings.linking)
            weights[i] += model->settings.rerank *
                          channel_score(&model->channel,
                                        pairing_of(model, question, parse.form, arena), arena);
        best = fmax(best, weights[i]);
    }
    for (size_t i = 0; i < parses.count; i++)
        total += weights[i] = parses.count > 1 ? exp(weights[i] - best) : 1;
    for (size_t i = 0; i < parses.count; i++)
        weights[i] *= fmin(1, together) / total;
    return weights;
}

// Forms that differ only in the order under `and` and `or` are one answer, with their summed
// weight.
static Answers answers_of(Parser *parser, Parses parses, const Example *question,
                          const Asked *asked) {
    Arena *arena = &parser->tape.arena;
    Answers answers = {.items = arena_allocate(arena, parses.count, sizeof(Answer))};
    const char **trees = arena_allocate(arena, parses.count, sizeof *trees);
    const double *confidences = confidences_of(parser, parses, question);
    for (size_t i = 0; i < parses.count; i++) {
        Parse parse = parses.items[i];
        Answer answer = {spell(parser, units_of(parser, *question, parse, asked), asked),
                         confidences[i], parse.truncated, .rank = i};
        Tree tree = tree_parse(arena, parses.count > 1 ? answer.form : "");
        trees[answers.count] =
            parser->model->settings.stage == COARSE ? answer.form : tree_canonical(&tree);
        size_t same = 0;
        while (strcmp(trees[same], trees[answers.count]) != 0)
            same++;
        if (same == answers.count)
            answers.items[answers.count++] = answer;
        else
            answers.items[same].confidence += answer.confidence;
    }
    for (size_t i = 0; i < answers.count; i++) {
        Answer answer = answers.items[i];
        size_t place = i;
        for (; place > 0 && answers.items[place - 1].confidence < answer.confidence; place--)
            answers.items[place] = answers.items[place - 1];
        answers.items[place] = answer;
    }
    return answers;
}

// If the best is ruled out, the next is no substitute: it would change some other row.
static void drop_ruled_out(Parser *parser, Answers *answers) {
    size_t kept = 0;
    for (size_t i = 0; i < answers->count; i++) {
        if (!schema_rules_out(&parser->model->schema, answers->items[i].form,
                              &parser->tape.arena)) {
            answers->items[kept++] = answers->items[i];
        } else if (i == 0) {
            answers->items[kept++] =
                (Answer){.form = "", .is_ruled_out = true, .rank = answers->items->rank};
            break;
        }
    }
    answers->count = kept;
}

static Attention attention_for(Parser *parser, Example example, Parse parse, const Asked *asked) {
    example.form = parse.form;
    Attention attention = attention_of(parser->model, &parser->tape, &example);
    attention.words = asked->wording.words;
    attention.symbols = units_of(parser, example, parse, asked);
    return attention;
}

// A form is only as sure as the sketch that it follows.
static void add_sketch(Answers *answers, const Answers *sketches) {
    answers->sketch = sketches->sketch;
    answers->sketch_attention = sketches->sketch_attention;
    for (size_t i = 0; i < answers->count; i++) {
        answers->items[i].confidence *= sketches->items->confidence;
        answers->items[i].truncated |= sketches->items->truncated;
    }
}

static Answers answer_one(Parser *parser, Parses parses, const Example *example,
                          const Asked *asked) {
    Answers answers = answers_of(parser, parses, example, asked);
    drop_ruled_out(parser, &answers);
    if (!asked->wording.words.count) {
        *answers.items = (Answer){.form = ""};
        answers.count = 1;
    }
    bool is_coarse = parser->model->settings.stage == COARSE;
    if (is_coarse)
        answers.sketch = answers.items->form;
    if (parser->options.with_attention && parses.items[answers.items->rank].form.count)
        *(is_coarse ? &answers.sketch_attention : &answers.attention) =
            attention_for(parser, *example, parses.items[answers.items->rank], asked);
    return answers;
}

const Answers *parser_answer(Parser *parser, const Question *questions, size_t count) {
    Arena *arena = &parser->tape.arena;
    arena_reset(arena);
    const Answers *sketches = nullptr;
    if (parser->model->settings.stage == FINE && !questions->sketch) {
        if (!parser->coarse)
            fail("this is a fine stage alone: it needs its coarse stage too, or gold sketches");
        sketches = parser_answer(parser->coarse, questions, count);
    }
    Example *examples = arena_allocate(arena, count, sizeof *examples);
    Asked *asked = arena_zeroed(arena, count, sizeof *asked);
    const bool **bare = arena_allocate(arena, count, sizeof *bare);
    for (size_t i = 0; i < count; i++) {
        Question question = questions[i];
        question.sketch = sketches ? sketches[i].sketch : question.sketch;
        examples[i] = prepare(parser, question, &asked[i]);
        bare[i] = parser->model->settings.linking
                      ? bare_words(&parser->model->bare_marks, asked[i].wording.words, arena)
                      : nullptr;
    }
    const Settings *settings = &parser->model->settings;
    bool checks =
        schema_applies(&parser->model->schema) && settings->linking && settings->rerank > 0;
    bool keeps_order = settings->rerank == 0 && settings->label_smoothing == 0;
    const Parses *parses =
        search_run(parser->search, examples, count,
                   (Advice){bare, checks ? doubt_of : nullptr, &(Batch){parser, examples, asked},
                            parser->options.only_form && keeps_order});
    Answers *answers = arena_allocate(arena, count, sizeof *answers);
    for (size_t i = 0; i < count; i++) {
        answers[i] = answer_one(parser, parses[i], &examples[i], &asked[i]);
        if (sketches)
            add_sketch(&answers[i], &sketches[i]);
        free(asked[i].entities.items);
    }
    return answers;
}

const Matrix *parser_encode(Parser *parser, const Question *questions, size_t count) {
    tape_reset(&parser->tape);
    Example *examples = arena_allocate(&parser->tape.arena, count, sizeof *examples);
    for (size_t i = 0; i < count; i++) {
        Asked asked = {};
        Question question = questions[i];
        question.relevant = (Positions){&count, 0}; // only a decoder uses them
        examples[i] = prepare(parser, question, &asked);
        free(asked.entities.items);
    }
    return pooled_states(parser->model, &parser->tape, examples, count);
}
