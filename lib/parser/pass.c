#include "parser/pass.h"

#include "nn/loss.h"
#include "parser/steps.h"

Matrix *pass_follow(Pass *pass, Tape *tape, const Example *examples, size_t count,
                    size_t **targets) {
    Sequences runs = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++)
        runs.starts[i + 1] = runs.starts[i] + examples[i].form.count + 1;
    Step *steps = arena_allocate(&tape->arena, runs.starts[count], sizeof *steps);
    size_t *choices = *targets = tape_sizes(tape, runs.starts[count]);
    for (size_t i = 0, at = 0; i < count; i++) {
        steps[at] = first_step(&examples[i], &tape->arena);
        for (size_t k = 0; k < examples[i].form.count; k++, at++) {
            choices[at] = examples[i].form.ids[k];
            steps[at + 1] =
                next_step(pass->model, &examples[i], steps[at], choices[at], &tape->arena);
        }
        choices[at++] = TOKEN_END;
    }
    pass_encode(pass, tape, examples, count);
    return pass_decode(pass, tape, steps, runs);
}

static void add_domain_loss(const Pass *pass, Tape *tape, double scale) {
    const Settings *settings = &pass->model->settings;
    size_t *classes = tape_sizes(tape, pass->positions.count);
    for (size_t i = 0; i < pass->positions.count; i++)
        classes[i] = pass->examples[i].origin == OF_SOURCE;
    double weight = stage_discriminator(settings);
    bool reversed = weight < 0 && settings->adversary == REVERSAL;
    discriminate(tape, pass->network->discriminator, pass->memory, pass->positions, classes,
                 scale * (reversed ? -weight : weight), reversed);
}

void network_loss(const Model *model, const Network *network, Tape *tape, const Example *examples,
                  size_t count, double scale) {
    size_t *targets;
    Pass pass = pass_start(model, network, tape);
    Matrix *logits = pass_follow(&pass, tape, examples, count, &targets);
    cross_entropy(tape, logits, targets, model->settings.label_smoothing, scale);
    if (network->discriminator.query && examples->origin != UNSTATED)
        add_domain_loss(&pass, tape, scale);
}
