#include "parser/training.h"

#include <math.h>
#include <sched.h>
#include <xxhash.h>

#include "base/workers.h"
#include "parser/linker.h"
#include "parser/pairing.h"
#include "parser/selection.h"
#include "parser/trainer.h"

enum { MOST_EPOCHS = 200 };

static constexpr double checkpoint_seconds = 10;

typedef struct {
    Trainer **trainers;
    size_t members, lanes; // lanes of networks that train side by side
    size_t epoch;
    Progress progress;
    bool *diverged;       // by member
    Selection *selection; // may be null
} Team;

// A domain is repeated by the root of how much smaller than the average it is.
static void plan_epoch(Course *course, const char *target) {
    const Corpus *corpus = course->corpus;
    size_t domains = corpus->domains.list.count;
    const size_t *sizes = corpus->domain_sizes.items;
    size_t wanted = target && domains > 1 ? names_find(&corpus->domains, target) : NO_NAME;

    for (size_t i = 0; i < corpus->items.count; i++) {
        size_t domain = corpus->items.items[i].domain,
               repeats = domain == wanted ? course->model->settings.target_repeats : 1;
        if (course->model->settings.balance && !target)
            repeats = (size_t)lround(
                sqrt((double)corpus->items.count / (double)(domains * sizes[domain])));

        for (size_t r = 0; r < max_size(repeats, 1); r++)
            PUSH(&course->epoch, i);
        if (i < corpus->items.count - corpus->shortened)
            course->given = course->epoch.count;
    }
}

static Course course_new(Model *model, const Corpus *corpus, const char *target) {
    if (target && names_find(&corpus->domains, target) == NO_NAME)
        fail("--target %s: no training example is in that domain", target);
    model->domains.usual = domain_number(&model->domains, target);
    Course course = {.model = model,
                     .corpus = corpus,
                     .recombiner = model->settings.recombine > 0 ? recombiner_new(corpus) : nullptr,
                     .domains = allocate(corpus->domains.list.count, sizeof(size_t)),
                     .symbol_counts =
                         allocate(vocabulary_size(&model->vocabulary, SYMBOLS), sizeof(size_t))};
    for (size_t d = 0; d < corpus->domains.list.count; d++)
        course.domains[d] = domain_number(&model->domains, corpus->domains.list.items[d]);
    for (size_t i = 0; i < corpus->items.count; i++)
        for (size_t s = 0; s < corpus->items.items[i].symbols.count; s++)
            course.symbol_counts[vocabulary_id(&model->vocabulary, SYMBOLS,
                                               corpus->items.items[i].symbols.items[s])]++;
    plan_epoch(&course, target);
    return course;
}

static void course_free(Course *course) {
    recombiner_free((Recombiner *)course->recombiner);
    free(course->epoch.items);
    free(course->domains);
    free(course->symbol_counts);
}

// From an even sample, if the corpus is large.
static void learn_channel(Model *model, const Course *course) {
    const Item *items = course->corpus->items.items;
    size_t pairs = 0;
    for (size_t i = 0; i < course->epoch.count; i++)
        pairs +=
            items[course->epoch.items[i]].words.count * items[course->epoch.items[i]].symbols.count;
    Linker *linker = linker_new(model);
    Arena arena = {}, scratch = {};
    LIST(Pairing) pairings = {};
    for (size_t i = 0; i < course->epoch.count; i += channel_stride(pairs)) {
        Item item = items[course->epoch.items[i]];
        arena_reset(&scratch);
        Example example = number_item(linker, item, &scratch);
        PUSH(&pairings, pairing_of(model, &example, example.form, &arena));
    }
    channel_learn(&model->channel, pairings.items, pairings.count);
    free(pairings.items);
    arena_free(&scratch);
    arena_free(&arena);
    linker_free(linker);
}

// 50 epochs for 600 examples, 10 for 9,000, and 3 for 100,000.
static size_t epochs_to_suit(size_t examples) {
    return min_size((size_t)ceil(2300 / pow((double)examples, 0.6)), MOST_EPOCHS);
}

static size_t usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static void train_lane(void *context, size_t lane) {
    Team *team = context;
    for (size_t m = lane; m < team->members; m += team->lanes)
        team->diverged[m] =
            !train_epoch(team->trainers[m], team->epoch, lane ? nullptr : &team->progress);
}

static void need_finite(Team *team) {
    for (size_t m = 0; m < team->members; m++) {
        if (!team->diverged[m])
            continue;
        progress_stop(&team->progress);
        fail("the loss is not finite in epoch %zu: training has diverged; try a lower --rate",
             team->epoch + 1);
    }
}

static size_t resume(Checkpoint *checkpoint, const Course *course, TrainingRun run,
                     size_t batch_threads, const Selection *selection) {
    uint64_t facts[] = {run.seed,
                        course->model->domains.usual,
                        selection ? selection_hash(selection) : 0,
                        batch_threads,
                        course->corpus->hash,
                        XXH64(course->epoch.items, course->epoch.count * sizeof(size_t), 0)};
    checkpoint->run = checkpoint_identify(course->model, XXH64(facts, sizeof facts, 0));
    size_t done = checkpoint_restore(checkpoint), epochs = course->model->settings.epochs;
    if (done > epochs)
        fail("%s is at epoch %zu, past --epochs %zu", run.checkpoint, done, epochs);
    if (done && !run.quiet)
        note("going on from epoch %zu of %s", done, run.checkpoint);
    return done;
}

static void run_epochs(Team *team, size_t epochs, const Checkpoint *checkpoint) {
    Workers *workers = workers_start(team->lanes);
    for (double saved = clock_seconds(); team->epoch < epochs; team->epoch++) {
        workers_run(workers, train_lane, team);
        need_finite(team);
        if (team->selection)
            selection_consider(team->selection, team->epoch + 1);
        if (checkpoint->path &&
            (team->epoch + 1 == epochs || clock_seconds() - saved >= checkpoint_seconds)) {
            checkpoint_save(checkpoint, team->epoch + 1);
            saved = clock_seconds();
        }
    }
    workers_stop(workers);
}

void train_model(Model *model, const Corpus *corpus, TrainingRun run) {
    Course course = course_new(model, corpus, run.target);
    if (model->settings.epochs == EPOCHS_TO_SUIT)
        model->settings.epochs = epochs_to_suit(course.epoch.count);
    if (model->settings.linking && model->settings.rerank > 0)
        learn_channel(model, &course);
    size_t members = model->members.count,
           batch_threads = members == 1 && run.threads ? run.threads : 1;
    Team team = {.trainers = allocate(members, sizeof(Trainer *)),
                 .members = members,
                 .lanes = min_size(members, run.threads ? run.threads : usable_cores()),
                 .diverged = allocate(members, sizeof(bool))};
    Checkpoint checkpoint = {.path = run.checkpoint};
    for (size_t m = 0; m < members; m++) {
        team.trainers[m] =
            trainer_new(&course, &model->members.items[m], member_seed(run.seed, m), batch_threads);
        trainer_list_state(team.trainers[m], &checkpoint);
    }
    if (model->settings.choose == BEST_ON_DEV)
        team.selection = selection_new(model, run.others, &checkpoint);
    if (model->settings.choose == BEST_ON_DEV && !team.selection && !run.quiet)
        note("the target has no dev examples, so the last epoch is kept");
    team.epoch =
        run.checkpoint ? resume(&checkpoint, &course, run, batch_threads, team.selection) : 0;

    size_t first_lane = (members - 1) / max_size(team.lanes, 1) + 1; // it speaks for all
    team.progress = progress_start(team.epoch, model->settings.epochs,
                                   course.epoch.count * first_lane, run.quiet);
    run_epochs(&team, model->settings.epochs, &checkpoint);
    progress_stop(&team.progress);
    if (team.selection)
        selection_finish(team.selection, run.quiet);

    for (size_t m = 0; m < members; m++)
        trainer_free(team.trainers[m]);
    free(team.trainers);
    free(team.diverged);
    free(checkpoint.arrays.items);
    course_free(&course);
}
