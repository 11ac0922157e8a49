#include "parser/trainer.h"

#include <math.h>

#include "base/workers.h"
#include "parser/linker.h"
#include "parser/pass.h"

static constexpr double adam_momentum = 0.9;
static constexpr double warm_up_share = 0.05;

// A larger batch is taken in parts, so that memory does not grow with it. In example_cost times
// the size of a state: about 25 MB of tape, with a small vocabulary. Half of it is shared out among
// the threads.
enum { PART_SIZE = 600000 };

// An update takes so many weights at a time, which stay in the first cache for all its passes.
enum { STRETCH = 1024 };

// Each worker takes a share of the batch on its own tape, then a share of the weights to update.
struct Trainer {
    const Course *course;
    const Settings *settings;
    Network *network;
    uint64_t seed;
    Linker *linker;
    Arena examples;
    Example *batch;
    size_t threads;
    Workers *workers;
    Tape *tapes;
    size_t *shares;         // worker w has batch[shares[w]] to batch[shares[w + 1]]
    size_t *owners;         // the worker that updates each weight
    float *squares, *means; // the optimiser's
    UpdateRule rule;
    double done; // the share of a linear schedule
};

// A step of the decoder costs about half as much again as one of the encoder.
static size_t example_cost(const Example *example) {
    return 2 * example->positions + 3 * (example->form.count + 1);
}

static int costlier_first(const void *a, const void *b, void *batch) {
    size_t i = *(const size_t *)a, j = *(const size_t *)b;
    size_t cost_i = example_cost((Example *)batch + i), cost_j = example_cost((Example *)batch + j);
    return (cost_i != cost_j ? cost_i > cost_j : i < j) ? -1 : 1;
}

// Each example, costliest first, goes to the worker with the least so far.
static void share_batch(Trainer *trainer, const Example *examples, size_t count) {
    Arena *arena = &trainer->examples;
    size_t *order = arena_allocate(arena, count, sizeof *order),
           *owners = arena_allocate(arena, count, sizeof *owners),
           *loads = arena_zeroed(arena, trainer->threads, sizeof *loads);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, costlier_first, (void *)examples);
    for (size_t i = 0; i < count; i++) {
        size_t least = 0;
        for (size_t worker = 1; worker < trainer->threads; worker++)
            least = loads[worker] < loads[least] ? worker : least;
        loads[least] += example_cost(&examples[order[i]]);
        owners[i] = least;
    }
    for (size_t worker = 0, next = 0; worker < trainer->threads; worker++) {
        for (size_t i = 0; i < count; i++)
            if (owners[i] == worker)
                trainer->batch[next++] = examples[order[i]];
        trainer->shares[worker + 1] = next;
    }
}

static void share_weights(Trainer *trainer) {
    const Weights *weights = &trainer->network->weights;
    for (size_t i = 0; i < weights->list.count; i++) {
        const Weight *weight = weights->list.items[i];
        size_t middle = weight->offset + weight_size(weight) / 2;
        trainer->owners[i] = middle * trainer->threads / weights->size;
    }
}

// The end of the examples from `first` that go on the tape together.
static size_t part_end(const Trainer *trainer, size_t first, size_t end) {
    size_t cost = 0, size = PART_SIZE / 2 + PART_SIZE / 2 / trainer->threads;
    while (first < end && cost * trainer->settings->hidden < size)
        cost += example_cost(&trainer->batch[first++]);
    return first;
}

static void find_gradient(void *context, size_t worker) {
    Trainer *trainer = context;
    Tape *tape = &trainer->tapes[worker];
    flush_denormals();
    tape->loss = 0;
    for (size_t first = trainer->shares[worker], end; first < trainer->shares[worker + 1];
         first = end) {
        end = part_end(trainer, first, trainer->shares[worker + 1]);
        tape_reset(tape);
        network_loss(trainer->course->model, trainer->network, tape, trainer->batch + first,
                     end - first, 1.0 / (double)trainer->settings->batch);
        tape_backward(tape);
    }
}

static void update_stretch(const Trainer *trainer, size_t first, size_t size) {
    float *values = trainer->network->weights.values + first,
          *gradient = trainer->tapes[0].gradients + first, *squares = trainer->squares + first;
    for (size_t other = 1; other < trainer->threads; other++) {
        float *theirs = trainer->tapes[other].gradients + first;
        kernels()->add_scaled(gradient, theirs, size, 1);
        memset(theirs, 0, size * sizeof *theirs);
    }
    if (trainer->settings->l2 > 0)
        kernels()->add_scaled(gradient, values, size, (float)trainer->settings->l2);
    if (trainer->means)
        kernels()->adam(values, gradient, squares, trainer->means + first, size, trainer->rule);
    else
        kernels()->rmsprop(values, gradient, squares, size, trainer->rule);
}

static void update_weights(void *context, size_t worker) {
    Trainer *trainer = context;
    const Weights *weights = &trainer->network->weights;
    for (size_t i = 0; i < weights->list.count; i++) {
        if (trainer->owners[i] != worker)
            continue;
        Weight *weight = weights->list.items[i];
        for (size_t done = 0; done < weight_size(weight); done += STRETCH)
            update_stretch(trainer, weight->offset + done,
                           min_size(STRETCH, weight_size(weight) - done));
        weight_pack(weight, true);
    }
}

static void set_rate(Trainer *trainer, size_t epoch, size_t batch) {
    const Settings *settings = trainer->settings;
    size_t batches = (trainer->course->epoch.count + settings->batch - 1) / settings->batch;
    double update = (double)(epoch * batches + batch + 1), rate = settings->rate;
    if (settings->schedule == LINEAR) {
        trainer->done = update / (double)(settings->epochs * batches + 1);
        rate *= fmin(trainer->done / warm_up_share, (1 - trainer->done) / (1 - warm_up_share));
    } else if (epoch >= settings->decay_after) {
        rate *= pow(settings->rate_decay, (double)(epoch + 1 - settings->decay_after));
    }
    trainer->rule.shrink = (float)(1 - rate * settings->weight_decay);
    if (settings->optimiser == ADAMW) // both means start at zero
        rate *= sqrt(1 - pow(settings->smoothing, update)) / (1 - pow(adam_momentum, update));
    trainer->rule.rate = (float)rate;
}

// Shortened examples are rougher than the given ones, and give way to them as training goes on.
static Example prepare(Trainer *trainer, size_t place, Random *random) {
    const Course *course = trainer->course;
    if (place >= course->given && random_unit(random) < trainer->done)
        place = random_below(random, course->given);
    size_t number = course->epoch.items[place];
    Item item = course->recombiner
                    ? recombine(course->recombiner, number, trainer->settings->recombine, random,
                                &trainer->examples)
                    : course->corpus->items.items[number];
    item.domain = course->domains[item.domain];
    Example example = link_item(trainer->linker, item, &(Noise){random, course->symbol_counts},
                                &trainer->examples);
    if (course->corpus->domains.list.count > 1)
        example.origin = item.domain == course->model->domains.usual ? OF_TARGET : OF_SOURCE;
    return example;
}

static double train_batch(Trainer *trainer, const size_t *places, size_t size, Random *random) {
    arena_reset(&trainer->examples);
    Example *examples = arena_allocate(&trainer->examples, size, sizeof *examples);
    for (size_t i = 0; i < size; i++)
        examples[i] = prepare(trainer, places[i], random);
    share_batch(trainer, examples, size);
    workers_run(trainer->workers, find_gradient, trainer);
    workers_run(trainer->workers, update_weights, trainer);
    double loss = 0;
    for (size_t worker = 0; worker < trainer->threads; worker++)
        loss += trainer->tapes[worker].loss * (double)trainer->settings->batch;
    return loss;
}

bool train_epoch(Trainer *trainer, size_t epoch, Progress *progress) {
    const Weights *weights = &trainer->network->weights;
    for (size_t i = 0; i < weights->list.count; i++)
        weight_pack(weights->list.items[i], true);

    // Drawn anew for each epoch, so that a checkpoint needs no random state.
    Random random = random_for(trainer->seed << 32 | epoch, "epoch");
    size_t count = trainer->course->epoch.count, batch = trainer->settings->batch;
    size_t *order = allocate(count, sizeof *order);
    random_order(&random, order, count);
    for (size_t worker = 0; worker < trainer->threads; worker++)
        trainer->tapes[worker].random = (Random){random_next(&random)};

    double loss = 0;
    for (size_t first = 0; first < count && isfinite(loss); first += batch) {
        size_t size = min_size(batch, count - first);
        set_rate(trainer, epoch, first / batch);
        loss = train_batch(trainer, order + first, size, &random);
        if (progress && isfinite(loss))
            progress_add(progress, size, loss);
    }
    free(order);
    // The last update has no loss after it to show that it diverged.
    return isfinite(loss) &&
           isfinite(kernels()->dot(weights->values, weights->values, weights->size));
}

Trainer *trainer_new(const Course *course, Network *network, uint64_t seed, size_t threads) {
    const Settings *settings = &course->model->settings;
    Weights *weights = &network->weights;
    Trainer *trainer = allocate(1, sizeof *trainer);
    *trainer =
        (Trainer){.course = course,
                  .settings = settings,
                  .network = network,
                  .seed = seed,
                  .linker = linker_new(course->model),
                  .batch = allocate(settings->batch, sizeof(Example)),
                  .threads = threads,
                  .workers = workers_start(threads),
                  .tapes = allocate(threads, sizeof(Tape)),
                  .shares = allocate(threads + 1, sizeof(size_t)),
                  .owners = allocate(weights->list.count, sizeof(size_t)),
                  .squares = weights_new_array(weights),
                  .means = settings->optimiser == ADAMW ? weights_new_array(weights) : nullptr,
                  .rule = {.clip = (float)settings->clip,
                           .smoothing = (float)settings->smoothing,
                           .epsilon = (float)settings->epsilon,
                           .momentum = (float)adam_momentum}};
    Product *product = start_blas();
    for (size_t worker = 0; worker < threads; worker++)
        trainer->tapes[worker] =
            (Tape){.gradients = weights_new_array(weights), .product = product};
    share_weights(trainer);
    return trainer;
}

void trainer_list_state(const Trainer *trainer, Checkpoint *checkpoint) {
    float *arrays[] = {trainer->network->weights.values, trainer->squares, trainer->means};
    for (size_t i = 0; i < LENGTH(arrays) && arrays[i]; i++)
        PUSH(&checkpoint->arrays, (StateArray){&trainer->network->weights, arrays[i]});
}

void trainer_free(Trainer *trainer) {
    workers_stop(trainer->workers);
    for (size_t worker = 0; worker < trainer->threads; worker++)
        tape_free(&trainer->tapes[worker]);
    linker_free(trainer->linker);
    arena_free(&trainer->examples);
    free(trainer->tapes);
    free(trainer->batch);
    free(trainer->shares);
    free(trainer->owners);
    free(trainer);
}
