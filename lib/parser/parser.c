#include "parser/parser.h"

#include <ctype.h>
#include <math.h>

#include "entity/markers.h"
#include "form/tree.h"
#include "link/packing.h"
#include "parser/linker.h"
#include "parser/search.h"
#include "parser/word_cache.h"
#include "stream/example.h"

struct Parser {
    const Model *model;
    Linker *linker;
    Search *search;
    Mentions mentions;
    TextList pieces;
    Buffer form;
    Arena arena;
    bool keeps_possessives; // inside strings, as in "Macy's"
};

// What an answer needs of its question.
typedef struct {
    Texts words;
    Entities entities;
} Asked;

Parser *parser_new(Model *model, size_t beam) {
    Parser *parser = allocate(1, sizeof *parser);
    *parser =
        (Parser){.model = model, .linker = linker_new(model), .search = search_new(model, beam)};
    for (size_t i = 0; i < model->quoted.list.count; i++) {
        const char *word = model->quoted.list.items[i];
        parser->keeps_possessives |= without_possessive(&parser->arena, word) != word;
    }
    return parser;
}

void parser_free(Parser *parser) {
    search_free(parser->search);
    linker_free(parser->linker);
    free(parser->mentions.items);
    free(parser->pieces.items);
    buffer_free(&parser->form);
    arena_free(&parser->arena);
    free(parser);
}

static Example prepare(Parser *parser, Question question, Asked *asked) {
    const Lexicon *lexicon = &parser->model->lexicon;
    Arena *arena = &parser->arena;
    const char *text = tidy_text(arena, question.text);
    if (!question.is_anonymised && !lexicon_is_empty(lexicon)) {
        lexicon_find(lexicon, text, NULL, question.place, arena, &parser->mentions);
        text = mark_question(&asked->entities, &parser->mentions, text, NULL, arena);
    }
    const Names *domains = &parser->model->domains.names;
    if (domains->list.count > 1 && question.domain && *question.domain &&
        strcmp(question.domain, DEFAULT_DOMAIN) != 0 &&
        names_find(domains, question.domain) == NO_NAME)
        fail_at(question.place, "the model knows several domains, but not '%s'", question.domain);
    asked->words = typed_words(arena, text, question.place);
    Item item = {.words = asked->words,
                 .domain = domain_number(&parser->model->domains, question.domain)};
    return link_item(parser->linker, item, NULL, arena);
}

// Outside quotes a copy must stay one word, so that a question cannot change a query's shape.
static const bool *bare_words(Texts words, Arena *arena) {
    bool *bare = arena_zeroed(arena, words.count + 2, sizeof *bare);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = without_possessive(arena, words.items[i]), *byte = word;
        while (*byte && (isalnum((unsigned char)*byte) || !isascii(*byte) || strchr("_.:-", *byte)))
            byte++;
        bare[i + 1] = !*byte && !strstr(word, "--");
    }
    return bare;
}

// Inside quotes it must stay inside: a quote is doubled, and so is a backslash.
static const char *copied(Parser *parser, const char *typed, Texts before, Position at) {
    Arena *arena = &parser->arena;
    Buffer word = {0};
    if (!parser->keeps_possessives || !is_in_string(at))
        typed = without_possessive(arena, typed);

    for (const char *byte = spell_copy(&parser->model->casings, typed, before, arena); *byte;
         byte++)
        buffer_format(&word, *byte == at.closer || *byte == '\\' ? "%c%c" : "%c", *byte, *byte);
    return buffer_finish(&word, arena);
}

// The question's word that a choice writes, if any. In a string, "Shop" is a word of the question
// even if the decoder took it for the table `shop`.
static const char *word_written(const Model *model, size_t choice, Position at, Texts words) {
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    if (choice >= symbols)
        return words.items[choice - symbols - 1];
    const char *symbol = vocabulary_token(&model->vocabulary, SYMBOLS, choice);
    if (!model->settings.linking || !is_in_string(at) ||
        names_find(&model->quoted, symbol) != NO_NAME)
        return NULL;
    const char *word = NULL; // the last, since a value tends to follow what it is a value of
    for (size_t i = 0; i < words.count; i++)
        word = strcasecmp(words.items[i], symbol) == 0 ? words.items[i] : word;
    return word;
}

static const char *spell(Parser *parser, Tokens form, const Asked *asked) {
    const Model *model = parser->model;
    Arena *arena = &parser->arena;
    size_t symbols = vocabulary_size(&model->vocabulary, SYMBOLS);
    Texts units = {arena_allocate(arena, form.count, sizeof(char *)), 0};
    Position at = {0};
    parser->pieces.count = 0;
    for (; units.count < form.count; units.count++) {
        size_t choice = form.ids[units.count], symbol = choice < symbols ? choice : TOKEN_UNKNOWN;
        const char *word = word_written(model, choice, at, asked->words);
        units.items[units.count] = word ? copied(parser, word, units, at)
                                        : vocabulary_token(&model->vocabulary, SYMBOLS, choice);
        add_unpacked(arena, units.items[units.count], &parser->pieces);
        at = position_after(at, &model->inventory.spellings[symbol], symbol, arena);
    }
    if (model->settings.packing)
        close_brackets(&parser->pieces);
    spacing_join(&model->spacing, &parser->pieces, &parser->form);
    return restore_form(&asked->entities, parser->form.text, arena);
}

// The parses share the confidence that the networks have in them together. Label smoothing holds
// even a certain choice below 1, which is undone here.
static double *confidences_of(Parser *parser, Parses parses, const Example *question) {
    const Model *model = parser->model;
    double *weights = arena_allocate(&parser->arena, parses.count, sizeof *weights);
    double together = 0, best = -INFINITY, total = 0;
    for (size_t i = 0; i < parses.count; i++) {
        Parse parse = parses.items[i];
        weights[i] = parse.log_probability -
                     (double)(parse.form.count + 1) * log1p(-model->settings.label_smoothing);
        together += parse.truncated ? 0 : exp(weights[i]);
        if (model->channel.count && model->settings.linking)
            weights[i] +=
                model->settings.rerank * channel_score(&model->channel, symbol_names(model),
                                                       question, parse.form, &parser->arena);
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
    Arena *arena = &parser->arena;
    Answers answers = {arena_allocate(arena, parses.count, sizeof(Answer)), 0};
    const char **trees = arena_allocate(arena, parses.count, sizeof *trees);
    const double *confidences = confidences_of(parser, parses, question);
    for (size_t i = 0; i < parses.count; i++) {
        Parse parse = parses.items[i];
        Answer answer = {spell(parser, parse.form, asked), confidences[i], parse.truncated};
        Tree tree = tree_parse(arena, parses.count > 1 ? answer.form : "");
        trees[answers.count] = tree_canonical(&tree);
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

const Answers *parser_answer(Parser *parser, const Question *questions, size_t count) {
    static Answer nothing = {.form = ""};
    Arena *arena = &parser->arena;
    arena_reset(arena);
    Example *examples = arena_allocate(arena, count, sizeof *examples);
    Asked *asked = arena_zeroed(arena, count, sizeof *asked);
    const bool **bare = arena_allocate(arena, count, sizeof *bare);
    for (size_t i = 0; i < count; i++) {
        examples[i] = prepare(parser, questions[i], &asked[i]);
        bare[i] = bare_words(asked[i].words, arena);
    }
    const Parses *parses = search_run(parser->search, examples, bare, count);
    Answers *answers = arena_allocate(arena, count, sizeof *answers);
    for (size_t i = 0; i < count; i++) {
        answers[i] = asked[i].words.count ? answers_of(parser, parses[i], &examples[i], &asked[i])
                                          : (Answers){&nothing, 1};
        free(asked[i].entities.items);
    }
    return answers;
}
