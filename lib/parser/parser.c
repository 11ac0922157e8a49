#include "parser/parser.h"

#include "entity/markers.h"
#include "parser/search.h"

struct Parser {
    const Model *model;
    Search *search;
    Mentions mentions;
    TextList pieces;
    Buffer form;
    Arena arena;
};

Parser *parser_new(Model *model, size_t beam) {
    Parser *parser = allocate(1, sizeof *parser);
    *parser = (Parser){.model = model, .search = search_new(model, beam)};
    return parser;
}

void parser_free(Parser *parser) {
    search_free(parser->search);
    free(parser->mentions.items);
    free(parser->pieces.items);
    buffer_free(&parser->form);
    arena_free(&parser->arena);
    free(parser);
}

static Example prepare(Parser *parser, Question question, Entities *entities) {
    const Lexicon *lexicon = &parser->model->lexicon;
    Arena *arena = &parser->arena;
    const char *text = tidy_text(arena, question.text);
    if (!question.is_anonymised && !lexicon_is_empty(lexicon)) {
        lexicon_find(lexicon, text, NULL, question.place, arena, &parser->mentions);
        text = mark_question(entities, &parser->mentions, text, NULL, arena);
    }
    return (Example){.question = model_tokens(parser->model, WORDS, text, question.place, arena)};
}

static Answer spell(Parser *parser, Parse parse, const Entities *entities) {
    parser->pieces.count = 0;
    for (size_t i = 0; i < parse.form.count; i++)
        PUSH(&parser->pieces,
             vocabulary_token(&parser->model->vocabulary, SYMBOLS, parse.form.ids[i]));
    spacing_join(&parser->model->spacing, &parser->pieces, &parser->form);
    return (Answer){restore_form(entities, parser->form.text, &parser->arena),
                    parse.log_probability, parse.truncated};
}

const Answer *parser_answer(Parser *parser, const Question *questions, size_t count) {
    Arena *arena = &parser->arena;
    arena_reset(arena);
    Example *examples = arena_allocate(arena, count, sizeof *examples);
    Entities *entities = arena_zeroed(arena, count, sizeof *entities);
    for (size_t i = 0; i < count; i++)
        examples[i] = prepare(parser, questions[i], &entities[i]);
    const Parse *parses = search_run(parser->search, examples, count);
    Answer *answers = arena_allocate(arena, count, sizeof *answers);
    for (size_t i = 0; i < count; i++) {
        answers[i] = examples[i].question.count ? spell(parser, parses[i], &entities[i])
                                                : (Answer){.form = ""};
        free(entities[i].items);
    }
    return answers;
}
