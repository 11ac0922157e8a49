#include "parser/settings.h"

#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"

// In the order of PRESET_CHOICES.
static const Settings presets[] = {
    {.ensemble = 1,
     .beam = 1,
     .embedding = 150,
     .hidden = 150,
     .min_count = 2,
     .epochs = 120,
     .batch = 20,
     .target_repeats = 5,
     .dropout = 0.5,
     .init_range = 0.08,
     .rate = 0.01,
     .rate_decay = 0.98,
     .decay_after = 5,
     .smoothing = 0.95,
     .epsilon = 1e-8,
     .clip = 5},
    {.ensemble = 4,
     .embedding = 96,
     .hidden = 192,
     .bidirectional = true,
     .packing = true,
     .linking = true,
     .min_count = 2,
     .beam = 8,
     .rerank = 0.6,
     .epochs = EPOCHS_TO_SUIT,
     .batch = 16,
     .target_repeats = 5,
     .balance = true,
     .recombine = 0.5,
     .dropout = 0.3,
     .word_dropout = 0.05,
     .symbol_dropout = 0.1,
     .label_smoothing = 0.05,
     .init_range = 0.1,
     .optimiser = ADAMW,
     .schedule = LINEAR,
     .rate = 0.005,
     .rate_decay = 1,
     .smoothing = 0.99,
     .epsilon = 1e-8,
     .clip = 5,
     .weight_decay = 0.1},
    {.ensemble = 1,
     .embedding = 300,
     .hidden = 600,
     .bidirectional = true,
     .min_count = 1,
     .beam = 3,
     .stage = BOTH_STAGES,
     .frozen_vectors = true,
     .coarse_relevance = 60,
     .fine_relevance = 2,
     .coarse_discriminator = -0.4,
     .fine_discriminator = 0.2,
     .epochs = 150,
     .batch = 64,
     .choose = BEST_ON_DEV,
     .target_repeats = 1,
     .dropout = 0.6,
     .init_range = 0.08,
     .rate = 0.001,
     .rate_decay = 1,
     .smoothing = 0.9,
     .epsilon = 1e-8,
     .clip = 5,
     .l2 = 1e-5},
};

static const char *const shape_settings[] = {"embedding", "hidden", "bidirectional", "packing",
                                             "linking",   "stage",  "frozen-vectors"};

void settings_options(Settings *s, Option table[SETTINGS_TABLE_SIZE]) {
    const Option options[SETTINGS_TABLE_SIZE] = {
        {"preset", "NAME", "the settings below, unless they are given", .choice = &s->preset,
         .choices = PRESET_CHOICES, .fallback = DEFAULT_PRESET},
        {"epochs", "N", "passes over the training examples", .integer = &s->epochs, .max = 1e6},
        {"batch", "N", "examples in each update", .integer = &s->batch, .min = 1, .max = 4096},
        {"ensemble", "N", "networks, trained apart, that predict together", .integer = &s->ensemble,
         .min = 1, .max = 64},
        {"bidirectional", nullptr, "read the question both ways", .choice = &s->bidirectional,
         .choices = "no|yes"},
        {"packing", nullptr, "fuse the forms' boilerplate, and write only balanced brackets",
         .choice = &s->packing, .choices = "no|yes"},
        {"linking", nullptr, "link symbols to the words of their names, and copy new words",
         .choice = &s->linking, .choices = "no|yes"},
        {"stage", nullptr,
         "write the whole form at once; or its sketch (coarse), its details (fine), or both",
         .choice = &s->stage, .choices = "whole|coarse|fine|both"},
        {"frozen-vectors", nullptr,
         "feed the stream's word vectors to the encoder, in place of embeddings",
         .choice = &s->frozen_vectors, .choices = "no|yes"},
        {"coarse-relevance", "X",
         "a second attention multiplies the scores of words that are not relevant by X; 0 for none",
         .number = &s->coarse_relevance, .max = 1000},
        {"fine-relevance", "X", "the same for the relevant words, in a fine or whole parser",
         .number = &s->fine_relevance, .max = 1000},
        {"coarse-discriminator", "X",
         "weight of telling the target from the other domains; below 0, of confusing them",
         .number = &s->coarse_discriminator, .min = -100, .max = 100},
        {"fine-discriminator", "X", "the same in a fine or whole parser",
         .number = &s->fine_discriminator, .min = -100, .max = 100},
        {"adversary", nullptr,
         "a negative weight reverses the encoder's gradient alone, or negates the loss",
         .choice = &s->adversary, .choices = "reversal|negation"},
        {"choose", nullptr, "the epoch to keep: the last, or the best on the target's dev examples",
         .choice = &s->choose, .choices = "last|dev"},
        {"target-repeats", "N", "how often an epoch has each example of --target",
         .integer = &s->target_repeats, .min = 1, .max = 1000},
        {"beam", "N", "decode's default for this model", .integer = &s->beam, .min = 1,
         .max = MAX_BEAM},
        {"rerank", "X",
         "with linking, the weight of how well a form explains the question's words; 0 also stops "
         "the checks on SQL",
         .number = &s->rerank, .max = 10},
        {"balance", nullptr, "repeat the examples of small domains", .choice = &s->balance,
         .choices = "no|yes"},
        {"recombine", "P",
         "chance of swapping each name, as augment does; 0 also leaves SQL unshortened",
         .number = &s->recombine, .max = 1},
        {"embedding", "N", "size of a token's embedding", .integer = &s->embedding, .min = 1,
         .max = 2048},
        {"hidden", "N", "size of the LSTM states", .integer = &s->hidden, .min = 1, .max = 2048},
        {"min-count", "N", "question words seen less often are unknown", .integer = &s->min_count,
         .min = 1, .max = 1e9},
        {"dropout", "P", "on both embeddings and before the output layer", .number = &s->dropout,
         .max = 0.99},
        {"word-dropout", "P", "chance of taking a word as unknown", .number = &s->word_dropout,
         .max = 0.99},
        {"symbol-dropout", "P", "with linking, chance of knowing a symbol only by its name",
         .number = &s->symbol_dropout, .max = 1},
        {"label-smoothing", "P", "share of the target spread over all symbols",
         .number = &s->label_smoothing, .max = 0.5},
        {"optimiser", nullptr, "the rule for updates", .choice = &s->optimiser,
         .choices = "rmsprop|adamw"},
        {"weight-decay", "X", "for adamw", .number = &s->weight_decay, .max = 10},
        {"l2", "X", "this much of each weight is added to its gradient", .number = &s->l2,
         .max = 10},
        {"schedule", nullptr, "of the rate; linear warms up, then falls to zero",
         .choice = &s->schedule, .choices = "exponential|linear"},
        {"init-range", "X", "fresh weights are drawn from U(-X, X)", .number = &s->init_range,
         .max = 10},
        {"rate", "X", "learning rate", .number = &s->rate, .max = 1e38},
        {"rate-decay", "X", "exponential: the factor for each epoch after --decay-after",
         .number = &s->rate_decay, .max = 1},
        {"decay-after", "N", "epochs at the full rate", .integer = &s->decay_after, .max = 1e6},
        {"smoothing", "X", "of the optimiser's squared gradients", .number = &s->smoothing,
         .max = 0.99999},
        {"epsilon", "X", "added to their root", .number = &s->epsilon, .min = 1e-30, .max = 1},
        {"clip", "X", "bound on each element of the gradient", .number = &s->clip, .min = 1e-6,
         .max = 1e30},
    };
    memcpy(table, options, sizeof options);
}

static void copy_value(Option *to, const Option *from) {
    if (to->integer)
        *to->integer = *from->integer;
    else if (to->number)
        *to->number = *from->number;
    else
        *to->choice = *from->choice;
    to->has_value = true;
}

void settings_resolve(Option *table, const Settings *starting) {
    const Option *preset = option_find(table, "preset");
    bool inherits = starting && !preset->given;
    Settings defaults = inherits ? *starting : preset_settings(*preset->choice);
    defaults.epochs = presets[defaults.preset].epochs;

    Option default_table[SETTINGS_TABLE_SIZE];
    settings_options(&defaults, default_table);
    for (size_t i = 0; table[i].name; i++)
        if (!table[i].given)
            copy_value(&table[i], &default_table[i]);
}

static void describe(Buffer *text, Settings settings, const char *name) {
    Option table[SETTINGS_TABLE_SIZE];
    settings_options(&settings, table);
    buffer_clear(text);
    option_format(text, option_find(table, name));
}

void settings_check(const Settings *settings) {
    if (settings->bidirectional && settings->hidden % 2)
        fail("--hidden must be even, for the two directions to share it");
    if (settings->stage == FINE && settings->embedding % 2)
        fail("--embedding must be even, for the sketch's two directions to share it");
    if (settings->linking && (settings->stage != WHOLE || settings->frozen_vectors))
        fail("--linking yes needs --stage whole and --frozen-vectors no");
    if (settings->recombine > 0 && (settings->stage != WHOLE || stage_relevance(settings) > 0))
        fail("sketches and relevant words need --recombine 0; run `augment` before marking them");
}

void settings_need_same_shapes(Settings wanted, Settings starting) {
    Buffer ours = {}, theirs = {};
    for (size_t i = 0; i < LENGTH(shape_settings); i++) {
        describe(&ours, wanted, shape_settings[i]);
        describe(&theirs, starting, shape_settings[i]);
        if (strcmp(ours.text, theirs.text) != 0)
            fail("conflict of shapes: this run has --%s %s, but the starting model has --%s %s",
                 shape_settings[i], ours.text, shape_settings[i], theirs.text);
    }
    buffer_free(&ours);
    buffer_free(&theirs);
}

Settings preset_settings(int preset) {
    Settings settings = presets[preset];
    settings.preset = preset;
    return settings;
}

void settings_document(Option *table, Arena *arena) {
    Buffer help = {}, name = {}, value = {};
    for (Option *option = table + 1; option->name; option++) {
        buffer_clear(&help);
        buffer_format(&help, "%s (", option->help);
        for (int row = 0; row < (int)LENGTH(presets); row++) {
            describe(&name, preset_settings(row), "preset");
            describe(&value, preset_settings(row), option->name);
            bool varies = option->integer && presets[row].epochs == EPOCHS_TO_SUIT &&
                          strcmp(option->name, "epochs") == 0;
            buffer_format(&help, "%s%s: %s", row ? ", " : "default in ", name.text,
                          varies ? "to suit the data" : value.text);
        }
        buffer_add_char(&help, ')');
        option->help = arena_text(arena, help.text, help.length);
    }
    buffer_free(&help);
    buffer_free(&name);
    buffer_free(&value);
}
