#include "api/sempipe.h"

#include <fenv.h>
#include <pthread.h>

#include "base/utf8.h"
#include "parser/parser.h"
#include "parser/storage.h"

struct sempipe_model {
    Model *model;
    pthread_mutex_t lock;
    struct {
        Parser *items[256];
        size_t count;
    } idle;
};

static bool guarded(Task *task, void *context, sempipe_error *error) {
    sempipe_error unwanted;
    return attempt(task, context, (error ? error : &unwanted)->message, sizeof unwanted.message);
}

typedef struct {
    const char *path;
    Reader *reader;
    ModelReader found;
    sempipe_model *loaded;
} Loading;

static void load(void *context) {
    Loading *loading = context;
    loading->reader = reader_open_file(loading->path);
    model_pack(model_read(&loading->found, loading->reader, loading->path, nullptr));
    loading->loaded = allocate(1, sizeof *loading->loaded);
    loading->loaded->model = loading->found.model;
    pthread_mutex_init(&loading->loaded->lock, nullptr);
}

sempipe_model *sempipe_model_load(const char *path, sempipe_error *error) {
    Loading loading = {.path = path};
    if (!guarded(load, &loading, error))
        model_free(loading.found.model);
    if (loading.reader)
        reader_close(loading.reader);
    return loading.loaded;
}

typedef struct {
    sempipe_model *owner;
    Parser *parser;
    Question question;
    char *form;
    double confidence;
} Parsing;

static void parse(void *context) {
    Parsing *parsing = context;
    if (!parsing->owner || !parsing->question.text)
        fail("sempipe_parse needs a model and a question");
    const Model *model = parsing->owner->model;
    need_domain(model, parsing->question.domain);
    if (!utf8_is_text(parsing->question.text, strlen(parsing->question.text)))
        fail("the question is not UTF-8 text");
    if (!parsing->parser)
        parsing->parser = parser_new(model, (ParserOptions){.beam = model->settings.beam});
    const Answer *best = parser_answer(parsing->parser, &parsing->question, 1)->items;
    parsing->confidence = best->confidence;
    parsing->form = copy_text(best->form);
}

static Parser *borrow_parser(sempipe_model *model) {
    pthread_mutex_lock(&model->lock);
    Parser *parser = model->idle.count ? model->idle.items[--model->idle.count] : nullptr;
    pthread_mutex_unlock(&model->lock);
    return parser;
}

// Past the room for idle parsers, more threads cost only the making of theirs.
static void return_parser(sempipe_model *model, Parser *parser) {
    pthread_mutex_lock(&model->lock);
    bool is_kept = model->idle.count < LENGTH(model->idle.items);
    if (is_kept)
        model->idle.items[model->idle.count++] = parser;
    pthread_mutex_unlock(&model->lock);
    if (!is_kept)
        parser_free(parser);
}

char *sempipe_parse(sempipe_model *model, const char *question, const char *domain,
                    double *confidence, sempipe_error *error) {
    Parsing parsing = {model,
                       model ? borrow_parser(model) : nullptr,
                       {.text = question, .domain = domain},
                       .form = nullptr};
    fenv_t callers; // the search flushes denormals
    fegetenv(&callers);
    guarded(parse, &parsing, error);
    fesetenv(&callers);
    if (model && parsing.parser)
        return_parser(model, parsing.parser);
    if (confidence)
        *confidence = parsing.confidence;
    return parsing.form;
}

void sempipe_model_free(sempipe_model *model) {
    if (!model)
        return;
    while (model->idle.count)
        parser_free(model->idle.items[--model->idle.count]);
    model_free(model->model);
    pthread_mutex_destroy(&model->lock);
    free(model);
}
