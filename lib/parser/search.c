#include "parser/search.h"

#include <math.h>

#include "base/limits.h"

typedef struct Hypothesis {
    const struct Hypothesis *parent;
    size_t symbol;
    size_t state_row; // in the decoder's states after its parent's step
    double score;
} Hypothesis;

typedef LIST(const Hypothesis *) Hypotheses;

struct Search {
    const Model *model;
    size_t beam;
    Tape questions; // lasts for the whole search
    Tape steps[2];  // used in turn: a step needs only the states of the one before
    Hypotheses live, next;
    Hypothesis *candidates;
};

Search *search_new(Model *model, size_t beam) {
    for (size_t i = 0; i < model->weights.list.count; i++)
        weight_pack(model->weights.list.items[i], false);
    Search *search = allocate(1, sizeof *search);
    *search =
        (Search){.model = model, .beam = beam, .candidates = allocate(beam, sizeof(Hypothesis))};
    return search;
}

void search_free(Search *search) {
    tape_free(&search->questions);
    tape_free(&search->steps[0]);
    tape_free(&search->steps[1]);
    free(search->live.items);
    free(search->next.items);
    free(search->candidates);
    free(search);
}

static const Hypothesis *keep(Search *search, Hypothesis hypothesis) {
    Hypothesis *kept = arena_allocate(&search->questions.arena, 1, sizeof *kept);
    *kept = hypothesis;
    return kept;
}

static Matrix *next_logits(Search *search, Tape *tape, const Encoding *encoding, Sequences owners,
                           LstmState *state) {
    size_t count = search->live.count;
    size_t *symbols = tape_sizes(tape, count), *rows = tape_sizes(tape, count);
    Sequences single_steps = sequences_new(tape, count);
    for (size_t i = 0; i < count; i++) {
        symbols[i] = search->live.items[i]->symbol;
        rows[i] = search->live.items[i]->state_row;
        single_steps.starts[i + 1] = i + 1;
    }
    *state = (LstmState){gather(tape, state->hidden, rows, count),
                         gather(tape, state->cell, rows, count)};
    Matrix *outputs = model_advance(search->model, tape, symbols, single_steps, state);
    return model_logits(search->model, tape, encoding, outputs, owners);
}

// Fills search->candidates, best first, with the continuations of live[first] to live[last].
static size_t best_candidates(Search *search, Tape *tape, const Matrix *logits, size_t first,
                              size_t last) {
    Hypothesis *best = search->candidates;
    float *probabilities = tape_floats(tape, logits->columns);
    size_t found = 0;
    for (size_t row = first; row < last; row++) {
        const Hypothesis *parent = search->live.items[row];
        const float *logit = matrix_row(logits, row);
        double base =
            parent->score - kernels()->softmax_forward(probabilities, logit, logits->columns);
        if (!isfinite(base))
            fail("the model's scores are not finite: its training diverged");
        for (size_t symbol = TOKEN_END; symbol < logits->columns; symbol++) {
            double score = base + logit[symbol];
            if ((found == search->beam && score <= best[found - 1].score) ||
                symbol == TOKEN_UNKNOWN || (symbol == TOKEN_END && !parent->parent))
                continue;
            size_t place = found < search->beam ? found++ : found - 1;
            for (; place > 0 && best[place - 1].score < score; place--)
                best[place] = best[place - 1];
            best[place] = (Hypothesis){parent, symbol, row, score};
        }
    }
    return found;
}

// Scores only fall, so nothing below the best finished form is worth going on with.
static void advance(Search *search, size_t found, const Hypothesis **finished) {
    for (size_t i = 0; i < found; i++) {
        Hypothesis candidate = search->candidates[i];
        if (*finished && candidate.score <= (*finished)->score)
            return;
        if (candidate.symbol == TOKEN_END)
            *finished = keep(search, candidate);
        else
            PUSH(&search->next, keep(search, candidate));
    }
}

static Parse parse_of(Search *search, const Hypothesis *last) {
    if (!last)
        return (Parse){.truncated = true};
    Parse parse = {.log_probability = last->score, .truncated = last->symbol != TOKEN_END};
    if (!parse.truncated)
        last = last->parent;
    for (const Hypothesis *at = last; at->parent; at = at->parent)
        parse.form.count++;
    size_t *ids = tape_sizes(&search->questions, parse.form.count);
    for (size_t i = parse.form.count; i-- > 0; last = last->parent)
        ids[i] = last->symbol;
    parse.form.ids = ids;
    return parse;
}

const Parse *search_run(Search *search, const Example *questions, size_t count) {
    Tape *lasting = &search->questions;
    flush_denormals();
    tape_reset(lasting);
    Encoding encoding = model_encode(search->model, lasting, questions, count);
    LstmState state = encoding.last;
    const Hypothesis **finished = arena_zeroed(&lasting->arena, count, sizeof *finished);
    Sequences owners = sequences_new(lasting, count); // which live hypotheses are whose
    search->live.count = 0;
    for (size_t i = 0; i < count; i++) {
        PUSH(&search->live, keep(search, (Hypothesis){.symbol = TOKEN_START, .state_row = i}));
        owners.starts[i + 1] = i + 1;
    }

    size_t bound = min_size(2 * search->model->longest_form + 20, MAX_FORM_TOKENS + 1);
    for (size_t step = 0; step < bound && search->live.count; step++) {
        Tape *tape = &search->steps[step % 2];
        tape_reset(tape);
        const Matrix *logits = next_logits(search, tape, &encoding, owners, &state);
        search->next.count = 0;
        for (size_t i = 0, first = 0; i < count; i++) {
            size_t last = owners.starts[i + 1];
            advance(search, best_candidates(search, tape, logits, first, last), &finished[i]);
            owners.starts[i + 1] = search->next.count;
            first = last;
        }
        Hypotheses spent = search->live;
        search->live = search->next;
        search->next = spent;
    }

    Parse *parses = arena_allocate(&lasting->arena, count, sizeof *parses);
    for (size_t i = 0; i < count; i++) {
        bool only_unfinished = !finished[i] && sequence_length(owners, i);
        parses[i] =
            parse_of(search, only_unfinished ? search->live.items[owners.starts[i]] : finished[i]);
    }
    return parses;
}
