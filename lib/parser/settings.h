// Everything that defines a model and its training. A preset is one row of these.
#pragma once

#include "base/options.h"
#include "stream/record.h"

#define PRESET_CHOICES "kennardi|adapt"
#define DEFAULT_PRESET "adapt"

// Each in the order of its option's choices.
enum { KENNARDI, ADAPT };
enum { RMSPROP, ADAMW };
enum { EXPONENTIAL, LINEAR };

typedef struct {
    int preset;

    size_t ensemble, embedding, hidden;
    int bidirectional, packing, linking; // no or yes
    size_t min_count, beam;
    double rerank;

    size_t epochs, batch;
    int balance;
    double recombine, dropout, word_dropout, symbol_dropout, label_smoothing, init_range;
    int optimiser, schedule;
    double rate, rate_decay;
    size_t decay_after;
    double smoothing, epsilon, clip, weight_decay;
} Settings;

// As a number of epochs: as many as suit the number of examples.
#define EPOCHS_TO_SUIT SIZE_MAX

enum { SETTINGS_TABLE_SIZE = 40 };

// Fills a table of options that point into `settings`.
void settings_options(Settings *settings, Option table[SETTINGS_TABLE_SIZE]);

// Adds each preset's values to the options' help.
void settings_document(Option *table, Arena *arena);

Settings preset_settings(int preset);

// Completes the table's settings. An option that was given comes first, then a preset that was
// given, then the starting model (which may be NULL), then the default preset. The number of epochs
// belongs to one run, so it never comes from the starting model.
void settings_resolve(Option *table, const Settings *starting);

// Fails, naming the option, if the two would make weights of different shapes.
void settings_need_same_shapes(Settings wanted, Settings starting);

// As a map, and back. A setting that the map lacks takes its preset's value.
Value settings_value(Record *owner, Settings settings);
Settings settings_read(Record *owner, const Value *map);
