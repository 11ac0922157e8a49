#include "parser/training.h"

#include <math.h>
#include <string.h>

#include "base/progress.h"
#include "base/workers.h"
#include "parser/checkpoint.h"

static const double checkpoint_seconds = 10;

// Each worker takes a share of the batch on its own tape, then a share of the weights to update.
typedef struct {
    Model *model;
    size_t threads;
    Workers *workers;
    Tape *tapes;
    Example *batch;
    size_t *shares; // worker w has batch[shares[w]] to batch[shares[w + 1]]
    size_t *owners; // the worker that updates each weight
    float *squares;
    UpdateRule rule;
    Progress progress;
} Trainer;

static size_t example_cost(Example example) {
    return example.question.count + example.form.count + 3;
}

static void share_batch(Trainer *trainer, size_t count) {
    size_t total = 0, given = 0, next = 0;
    for (size_t i = 0; i < count; i++)
        total += example_cost(trainer->batch[i]);
    for (size_t worker = 1; worker <= trainer->threads; worker++) {
        size_t due = total * worker / trainer->threads;
        while (next < count && given + example_cost(trainer->batch[next]) / 2 < due)
            given += example_cost(trainer->batch[next++]);
        trainer->shares[worker] = next;
    }
}

static void share_weights(Trainer *trainer) {
    const Weights *weights = &trainer->model->weights;
    for (size_t i = 0; i < weights->list.count; i++) {
        const Weight *weight = weights->list.items[i];
        size_t middle = weight->offset + weight_size(weight) / 2;
        trainer->owners[i] = middle * trainer->threads / weights->size;
    }
}

static void find_gradient(void *context, size_t worker) {
    Trainer *trainer = context;
    Tape *tape = &trainer->tapes[worker];
    size_t first = trainer->shares[worker], count = trainer->shares[worker + 1] - first;
    flush_denormals();
    tape_reset(tape);
    if (!count)
        return;
    model_loss(trainer->model, tape, trainer->batch + first, count,
               1.0 / (double)trainer->model->settings.batch);
    tape_backward(tape);
}

static void update_weights(void *context, size_t worker) {
    Trainer *trainer = context;
    const Weights *weights = &trainer->model->weights;
    for (size_t i = 0; i < weights->list.count; i++) {
        if (trainer->owners[i] != worker)
            continue;
        Weight *weight = weights->list.items[i];
        size_t size = weight_size(weight);
        float *gradient = weight_gradient(&trainer->tapes[0], weight);
        for (size_t other = 1; other < trainer->threads; other++) {
            float *theirs = weight_gradient(&trainer->tapes[other], weight);
            kernels()->add_scaled(gradient, theirs, size, 1);
            memset(theirs, 0, size * sizeof *theirs);
        }
        kernels()->rmsprop(weight->values, gradient, trainer->squares + weight->offset, size,
                           trainer->rule);
        weight_pack(weight, true);
    }
}

static void need_finite(Trainer *trainer, double value, size_t epoch) {
    if (isfinite(value))
        return;
    progress_stop(&trainer->progress);
    fail("the loss is not finite in epoch %zu: training has diverged; try a lower --rate",
         epoch + 1);
}

static void train_epoch(Trainer *trainer, const Example *examples, size_t count, size_t epoch,
                        uint64_t seed) {
    const Settings *settings = &trainer->model->settings;
    double decays = epoch < settings->decay_after ? 0 : (double)(epoch + 1 - settings->decay_after);
    trainer->rule.rate = (float)(settings->rate * pow(settings->rate_decay, decays));

    // Drawn anew for each epoch, so that a checkpoint needs no random state.
    Random random = random_for(seed << 32 | epoch, "epoch");
    size_t *order = allocate(count, sizeof *order);
    random_order(&random, order, count);
    for (size_t worker = 0; worker < trainer->threads; worker++)
        trainer->tapes[worker].random = (Random){random_next(&random)};

    for (size_t first = 0; first < count; first += settings->batch) {
        size_t size = min_size(settings->batch, count - first);
        for (size_t i = 0; i < size; i++)
            trainer->batch[i] = examples[order[first + i]];
        share_batch(trainer, size);
        workers_run(trainer->workers, find_gradient, trainer);
        double loss = 0;
        for (size_t worker = 0; worker < trainer->threads; worker++)
            loss += trainer->tapes[worker].loss * (double)settings->batch;
        need_finite(trainer, loss, epoch);
        workers_run(trainer->workers, update_weights, trainer);
        progress_add(&trainer->progress, size, loss);
    }
    free(order);
}

// The last update has no loss after it to show that it diverged.
static void need_finite_weights(Trainer *trainer, size_t epoch) {
    const Weights *weights = &trainer->model->weights;
    for (size_t i = 0; i < weights->size; i++)
        need_finite(trainer, weights->values[i] * weights->values[i], epoch);
}

static Trainer trainer_new(Model *model, size_t threads) {
    const Settings *settings = &model->settings;
    Trainer trainer = {.model = model,
                       .threads = threads,
                       .workers = workers_start(threads),
                       .tapes = allocate(threads, sizeof(Tape)),
                       .batch = allocate(settings->batch, sizeof(Example)),
                       .shares = allocate(threads + 1, sizeof(size_t)),
                       .owners = allocate(model->weights.list.count, sizeof(size_t)),
                       .squares = weights_new_array(&model->weights),
                       .rule = {.clip = (float)settings->clip,
                                .smoothing = (float)settings->smoothing,
                                .epsilon = (float)settings->epsilon}};
    Product *product = start_blas();
    for (size_t worker = 0; worker < threads; worker++)
        trainer.tapes[worker] =
            (Tape){.gradients = weights_new_array(&model->weights), .product = product};
    share_weights(&trainer);
    return trainer;
}

static void trainer_free(Trainer *trainer) {
    workers_stop(trainer->workers);
    for (size_t worker = 0; worker < trainer->threads; worker++)
        tape_free(&trainer->tapes[worker]);
    free(trainer->tapes);
    free(trainer->batch);
    free(trainer->shares);
    free(trainer->owners);
}

void train_model(Model *model, const Example *examples, size_t count, TrainingRun run) {
    size_t epochs = model->settings.epochs, epoch = 0;
    for (size_t i = 0; i < count; i++)
        model->longest_form = max_size(model->longest_form, examples[i].form.count);
    Trainer trainer = trainer_new(model, run.threads);
    Checkpoint checkpoint = {run.checkpoint, 0, &model->weights, trainer.squares};
    if (run.checkpoint) {
        checkpoint.run = checkpoint_identify(model, examples, count, run.seed, run.threads);
        epoch = checkpoint_restore(&checkpoint);
        if (epoch > epochs)
            fail("%s is at epoch %zu, past --epochs %zu", run.checkpoint, epoch, epochs);
        if (epoch && !run.quiet)
            note("going on from epoch %zu of %s", epoch, run.checkpoint);
    }
    for (size_t i = 0; i < model->weights.list.count; i++)
        weight_pack(model->weights.list.items[i], true);

    trainer.progress = progress_start(epoch, epochs, count, run.quiet);
    for (double saved = clock_seconds(); epoch < epochs; epoch++) {
        train_epoch(&trainer, examples, count, epoch, run.seed);
        if (epoch + 1 < epochs && clock_seconds() - saved < checkpoint_seconds)
            continue;
        need_finite_weights(&trainer, epoch);
        if (run.checkpoint)
            checkpoint_save(&checkpoint, epoch + 1);
        saved = clock_seconds();
    }
    progress_stop(&trainer.progress);
    trainer_free(&trainer);
}
