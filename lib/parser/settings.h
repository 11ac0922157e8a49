// Everything that defines a model and its training. A preset is one row of these.
#pragma once

#include "base/options.h"
#include "stream/record.h"

#define PRESET_CHOICES "kennardi|adapt|damp"
#define DEFAULT_PRESET "adapt"

// Each in the order of its option's choices.
enum { KENNARDI, ADAPT, DAMP };
enum { RMSPROP, ADAMW };
enum { EXPONENTIAL, LINEAR };
enum { WHOLE, COARSE, FINE, BOTH_STAGES }; // a model has one of the first three
enum { REVERSAL, NEGATION };
enum { LAST_EPOCH, BEST_ON_DEV };

typedef struct {
    int preset;

    size_t ensemble, embedding, hidden;
    int bidirectional, packing, linking; // no or yes
    size_t min_count, beam;
    double rerank;

    int stage, frozen_vectors, adversary;
    double coarse_relevance, fine_relevance, coarse_discriminator, fine_discriminator;

    size_t epochs, batch;
    int balance, choose;
    size_t target_repeats;
    double recombine, dropout, word_dropout, symbol_dropout, label_smoothing, init_range;
    int optimiser, schedule;
    double rate, rate_decay;
    size_t decay_after;
    double smoothing, epsilon, clip, weight_decay, l2;
} Settings;

// As a number of epochs: as many as suit the number of examples.
#define EPOCHS_TO_SUIT SIZE_MAX

enum { SETTINGS_TABLE_SIZE = 48 };

// A whole parser takes the fine stage's values. 0 is none.
static inline double stage_relevance(const Settings *settings) {
    return settings->stage == COARSE ? settings->coarse_relevance : settings->fine_relevance;
}

static inline double stage_discriminator(const Settings *settings) {
    return settings->stage == COARSE ? settings->coarse_discriminator
                                     : settings->fine_discriminator;
}

// Fills a table of options that point into `settings`.
void settings_options(Settings *settings, Option table[SETTINGS_TABLE_SIZE]);

// Adds each preset's values to the options' help.
void settings_document(Option *table, Arena *arena);

Settings preset_settings(int preset);

// Completes the table's settings. An option that was given comes first, then a preset that was
// given, then the starting model (which may be null), then the default preset. The number of epochs
// belongs to one run, so it never comes from the starting model.
void settings_resolve(Option *table, const Settings *starting);

// Fails on settings that cannot work together.
void settings_check(const Settings *settings);

// Fails, naming the option, if the two would make weights of different shapes.
void settings_need_same_shapes(Settings wanted, Settings starting);

// As a map, and back. A setting that the map lacks takes its preset's value.
Value settings_value(Record *owner, Settings settings);
Settings settings_read(Record *owner, const Value *map);
