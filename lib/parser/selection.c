#include "parser/selection.h"

#include <xxhash.h>

#include "parser/parser.h"
#include "stream/example.h"
#include "stream/json.h"
#include "text/form_tokens.h"

struct Selection {
    Model *model;
    LIST(Question) questions;
    TextList answers;
    float **weights; // for each network
    Best *best;
    Arena arena;
};

static bool is_of_target(const Model *model, Record *example) {
    const Domains *domains = &model->domains;
    return domains->names.list.count < 2 ||
           names_find(&domains->names, record_format(example, "domain")) == domains->usual;
}

Selection *selection_new(Model *model, Spool *records, Checkpoint *checkpoint) {
    Selection *selection = allocate(1, sizeof *selection);
    *selection = (Selection){.model = model, .best = &checkpoint->best};
    int stage = model->settings.stage;
    for (size_t i = 0; i < spool_count(records); i++) {
        Record *record = spool_get(records, i);
        if (!is_example_of(record, DEV) || !record_has(record, "form") ||
            !is_of_target(model, record))
            continue;
        PUSH(&selection->questions, question_of(record, stage == FINE, &selection->arena));
        PUSH(&selection->answers,
             arena_copy(&selection->arena,
                        record_need_text(record, stage == COARSE ? "sketch" : "form")));
    }
    if (!selection->questions.count) {
        free(selection);
        return nullptr;
    }
    selection->weights = arena_allocate(&selection->arena, model->members.count, sizeof(float *));
    for (size_t m = 0; m < model->members.count; m++) {
        const Weights *layout = &model->members.items[m].weights;
        selection->weights[m] = arena_zeroed(&selection->arena, layout->size, sizeof(float));
        PUSH(&checkpoint->arrays, (StateArray){layout, selection->weights[m]});
    }
    return selection;
}

uint64_t selection_hash(const Selection *selection) {
    uint64_t hash = 0;
    for (size_t i = 0; i < selection->questions.count; i++) {
        const char *question = selection->questions.items[i].text,
                   *answer = selection->answers.items[i];
        hash = XXH64(answer, strlen(answer), XXH64(question, strlen(question), hash));
    }
    return hash;
}

static size_t count_right(Selection *selection) {
    model_pack(selection->model);
    Parser *parser = parser_new(selection->model, (ParserOptions){.beam = 1});
    size_t right = 0, total = selection->questions.count;
    for (size_t first = 0; first < total; first += PARSER_BATCH) {
        size_t count = min_size(PARSER_BATCH, total - first);
        const Answers *all = parser_answer(parser, selection->questions.items + first, count);
        for (size_t i = 0; i < count; i++)
            right += have_same_tokens(
                selection->model->settings.stage == COARSE ? all[i].sketch : all[i].items->form,
                selection->answers.items[first + i]);
    }
    parser_free(parser);
    return right;
}

void selection_consider(Selection *selection, size_t epochs_done) {
    size_t right = count_right(selection);
    if (right < selection->best->right)
        return;
    *selection->best = (Best){epochs_done, right};
    for (size_t m = 0; m < selection->model->members.count; m++) {
        const Weights *weights = &selection->model->members.items[m].weights;
        memcpy(selection->weights[m], weights->values, weights->size * sizeof(float));
    }
}

void selection_finish(Selection *selection, bool quiet) {
    Best best = *selection->best;
    for (size_t m = 0; best.epoch && m < selection->model->members.count; m++) {
        const Weights *weights = &selection->model->members.items[m].weights;
        memcpy(weights->values, selection->weights[m], weights->size * sizeof(float));
    }
    if (best.epoch && !quiet)
        note("kept epoch %zu, which gets %zu of %zu dev %s right", best.epoch, best.right,
             selection->questions.count,
             selection->model->settings.stage == COARSE ? "sketches" : "forms");
    free(selection->questions.items);
    free(selection->answers.items);
    arena_free(&selection->arena);
    free(selection);
}
