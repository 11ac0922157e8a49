#include "parser/search.h"

#include <math.h>

#include "base/limits.h"
#include "nn/memo.h"
#include "parser/grammar.h"
#include "parser/pass.h"
#include "parser/steps.h"

// The kernels give a choice that is not on offer a probability below this, rather than zero.
static constexpr float impossible = 1e-36F;

// A parse this much less likely than the best one is of no use, even as an alternative.
static constexpr double hopeless = 10;

// Advice reads a form from its start, so a long one must grow by a share before it is asked again.
enum { LONG_FORM = 128, SHARES = 16 };

typedef struct Hypothesis {
    const struct Hypothesis *parent;
    size_t choice, length, advised_length;
    size_t state_row; // in the decoder's states after its parent's step
    double score;     // its log probability, less the doubt
    double doubt;
    Step step; // the next
} Hypothesis;

typedef LIST(const Hypothesis *) Hypotheses;

// A continuation of a live hypothesis.
typedef struct {
    size_t row, choice;
    float chance;
    double odds; // against the question's first live hypothesis
} Candidate;

struct Search {
    const Model *model;
    size_t beam;
    Pass *passes;   // for each network
    Tape lasting;   // the symbols' embeddings
    Tape questions; // lasts for one search
    Tape steps[2];  // used in turn: a step needs only the states of the one before
    Hypotheses live, next;
    Candidate *candidates;
    Advice advice;
};

// One question's search.
typedef struct {
    const Example *example;
    size_t number;
    const Hypothesis **finished; // best first
    size_t finished_count;
} Quest;

Search *search_new(const Model *model, size_t beam) {
    Search *search = allocate(1, sizeof *search);
    *search = (Search){.model = model,
                       .beam = beam,
                       .passes = allocate(model->members.count, sizeof(Pass)),
                       .candidates = allocate(beam, sizeof(Candidate))};
    search->questions.memos = search->steps[0].memos = search->steps[1].memos = memos_new();
    for (size_t m = 0; m < model->members.count; m++)
        search->passes[m] = pass_start(model, &model->members.items[m], &search->lasting);
    return search;
}

void search_free(Search *search) {
    memos_free(search->questions.memos);
    tape_free(&search->lasting);
    tape_free(&search->questions);
    tape_free(&search->steps[0]);
    tape_free(&search->steps[1]);
    free(search->live.items);
    free(search->next.items);
    free(search->candidates);
    free(search->passes);
    free(search);
}

static Hypothesis *keep(Search *search, Hypothesis hypothesis) {
    Hypothesis *kept = arena_allocate(&search->questions.arena, 1, sizeof *kept);
    *kept = hypothesis;
    return kept;
}

// The mean of the networks' probabilities for each live hypothesis's choices.
static Matrix *next_probabilities(Search *search, Tape *tape, Sequences owners) {
    size_t count = search->live.count, members = search->model->members.count,
           *rows = tape_sizes(tape, count);
    Step *steps = arena_allocate(&tape->arena, count, sizeof *steps);
    for (size_t i = 0; i < count; i++) {
        steps[i] = search->live.items[i]->step;
        rows[i] = search->live.items[i]->state_row;
    }
    Matrix *total = nullptr;
    for (Pass *pass = search->passes; pass < search->passes + members; pass++) {
        Matrix *own = pass_step(pass, tape, steps, rows, owners);
        for (size_t row = 0; row < count; row++)
            if (!isfinite(kernels()->softmax_forward(matrix_row(own, row), matrix_row(own, row),
                                                     own->columns)))
                fail("the model's scores are not finite: its training diverged");
        if (total)
            kernels()->add_scaled(total->values, own->values, matrix_size(own), 1);
        total = total ? total : own;
    }
    for (size_t i = 0; members > 1 && total && i < matrix_size(total); i++)
        total->values[i] /= (float)members;
    return total;
}

// To get among the candidates, a continuation must be likelier than this.
static float chance_needed(const Search *search, size_t found, double parent_odds) {
    float needed =
        found == search->beam ? (float)(search->candidates[found - 1].odds / parent_odds) : 0;
    return needed > impossible ? needed : impossible;
}

// Fills search->candidates, best first, with the continuations of live[first] to live[last].
static size_t best_candidates(Search *search, const Quest *quest, const Matrix *probabilities,
                              size_t first, size_t last) {
    Candidate *best = search->candidates;
    size_t found = 0;
    for (size_t row = first; row < last; row++) {
        const Hypothesis *parent = search->live.items[row];
        const float *chances = matrix_row(probabilities, row);
        double parent_odds =
            row == first ? 1 : exp(parent->score - search->live.items[first]->score);
        for (size_t choice = TOKEN_END;
             (choice = kernels()->next_above(chances, choice, probabilities->columns,
                                             chance_needed(search, found, parent_odds))) <
             probabilities->columns;
             choice++) {
            if (!is_allowed(search->model, quest->example, search->advice.bare[quest->number],
                            &parent->step, choice))
                continue;
            Candidate candidate = {row, choice, chances[choice], parent_odds * chances[choice]};
            size_t place = found < search->beam ? found++ : found - 1;
            for (; place > 0 && best[place - 1].odds < candidate.odds; place--)
                best[place] = best[place - 1];
            best[place] = candidate;
        }
    }
    return found;
}

static void finish(Search *search, Quest *quest, const Hypothesis *hypothesis) {
    size_t place =
        quest->finished_count < search->beam ? quest->finished_count++ : search->beam - 1;
    for (; place > 0 && quest->finished[place - 1]->score < hypothesis->score; place--)
        quest->finished[place] = quest->finished[place - 1];
    quest->finished[place] = hypothesis;
}

// Without the end.
static Tokens form_of(const Hypothesis *last, Tape *tape) {
    if (last->choice == TOKEN_END)
        last = last->parent;
    size_t count = last->length;
    size_t *ids = tape_sizes(tape, count);
    for (size_t i = count; i-- > 0; last = last->parent)
        ids[i] = last->choice;
    return (Tokens){ids, count};
}

// Asks only where a string, a list or the form ends.
static void take_advice(const Search *search, const Quest *quest, Hypothesis *hypothesis,
                        Tape *tape) {
    bool is_whole = hypothesis->choice == TOKEN_END;
    size_t length = hypothesis->length;
    bool is_due = hypothesis->step.position.depth < hypothesis->parent->step.position.depth &&
                  (length < LONG_FORM || length - hypothesis->advised_length >= length / SHARES);
    if (!search->advice.doubt || !(is_whole || is_due))
        return;
    hypothesis->advised_length = length;
    double doubt = search->advice.doubt(search->advice.context, quest->number,
                                        form_of(hypothesis, tape), is_whole);

    hypothesis->score -= doubt - hypothesis->doubt;
    hypothesis->doubt = doubt;
}

// Probabilities only fall, so nothing below a full list of finished forms is worth going on with.
static bool is_beaten(const Search *search, const Quest *quest, double score) {
    size_t count = quest->finished_count;
    return (count == search->beam && score <= quest->finished[count - 1]->score) ||
           (count && score < quest->finished[0]->score - hopeless);
}

static Hypothesis continuation(const Search *search, Candidate candidate) {
    const Hypothesis *parent = search->live.items[candidate.row];
    return (Hypothesis){.parent = parent,
                        .choice = candidate.choice,
                        .length = parent->length + 1,
                        .advised_length = parent->advised_length,
                        .state_row = candidate.row,
                        .score = parent->score + log((double)candidate.chance),
                        .doubt = parent->doubt};
}

static void advance(Search *search, Quest *quest, size_t found, Tape *tape) {
    for (size_t i = 0; i < found; i++) {
        Hypothesis candidate = continuation(search, search->candidates[i]);
        if (is_beaten(search, quest, candidate.score))
            break;
        if (candidate.choice != TOKEN_END)
            candidate.step = next_step(search->model, quest->example, candidate.parent->step,
                                       candidate.choice, &search->questions.arena);
        take_advice(search, quest, &candidate, tape);
        if (is_beaten(search, quest, candidate.score))
            continue;
        if (candidate.choice == TOKEN_END)
            finish(search, quest, keep(search, candidate));
        else
            PUSH(&search->next, keep(search, candidate));
    }
}

// True if the best form outweighs all the others together, whatever `live` may become.
static bool is_settled(const Quest *quest, const Hypothesis *const *live, size_t count) {
    if (!quest->finished_count)
        return false;
    double best = quest->finished[0]->score, others = 0;
    for (size_t i = 1; i < quest->finished_count; i++)
        others += exp(quest->finished[i]->score - best);
    for (size_t i = 0; i < count; i++)
        others += exp(live[i]->score - best);
    return others < 1;
}

static Parse parse_of(Search *search, const Hypothesis *last) {
    if (!last)
        return (Parse){.log_probability = -INFINITY, .truncated = true};
    return (Parse){form_of(last, &search->questions), last->score + last->doubt, last->doubt,
                   last->choice != TOKEN_END};
}

static Parses parses_of(Search *search, const Quest *quest, const Hypothesis *best_unfinished) {
    Parses parses = {.count = max_size(quest->finished_count, 1)};
    parses.items = arena_allocate(&search->questions.arena, parses.count, sizeof(Parse));
    for (size_t i = 0; i < parses.count; i++)
        parses.items[i] =
            parse_of(search, quest->finished_count ? quest->finished[i] : best_unfinished);
    return parses;
}

static void take_step(Search *search, Tape *tape, Quest *quests, Sequences owners) {
    tape_reset(tape);
    const Matrix *probabilities = next_probabilities(search, tape, owners);
    search->next.count = 0;
    for (size_t i = 0, first = 0; i < owners.count; i++) {
        size_t last = owners.starts[i + 1];
        advance(search, &quests[i], best_candidates(search, &quests[i], probabilities, first, last),
                tape);
        size_t kept = owners.starts[i];
        if (search->advice.wants_only_best && search->next.count > kept &&
            is_settled(&quests[i], search->next.items + kept, search->next.count - kept))
            search->next.count = kept;
        owners.starts[i + 1] = search->next.count;
        first = last;
    }
    Hypotheses spent = search->live;
    search->live = search->next;
    search->next = spent;
}

// A sketch has its own end, and a token of SQL can take two steps.
static size_t most_steps(const Model *model) {
    size_t limit = MAX_FORM_TOKENS + 1, usual = 2 * model->longest_form + 20;
    return model->settings.stage == FINE     ? limit
           : model->settings.stage == COARSE ? min_size(usual, limit)
                                             : usual;
}

const Parses *search_run(Search *search, const Example *questions, size_t count, Advice advice) {
    Tape *tape = &search->questions;
    search->advice = advice;
    flush_denormals();
    tape_reset(tape);
    for (size_t m = 0; m < search->model->members.count; m++) {
        Pass *pass = &search->passes[m];
        pass_encode(pass, tape, questions, count);
        pass_pack(pass, tape);
    }
    Quest *quests = arena_allocate(&tape->arena, count, sizeof *quests);
    Sequences owners = single_rows(tape, count); // which live hypotheses are whose
    search->live.count = 0;
    for (size_t i = 0; i < count; i++) {
        quests[i] = (Quest){&questions[i], i,
                            arena_allocate(&tape->arena, search->beam, sizeof(Hypothesis *)), 0};
        Step step = first_step(&questions[i], &tape->arena);
        PUSH(&search->live,
             keep(search, (Hypothesis){.choice = TOKEN_START, .state_row = i, .step = step}));
    }

    size_t bound = most_steps(search->model);
    for (size_t step = 0; step < bound && search->live.count; step++)
        take_step(search, &search->steps[step % 2], quests, owners);

    Parses *parses = arena_allocate(&tape->arena, count, sizeof *parses);
    for (size_t i = 0; i < count; i++)
        parses[i] =
            parses_of(search, &quests[i],
                      sequence_length(owners, i) ? search->live.items[owners.starts[i]] : nullptr);
    return parses;
}
