// Everything that defines a model and its training. A preset is one row of these.
#pragma once

#include "base/options.h"
#include "stream/record.h"

#define PRESET_CHOICES "kennardi"
#define DEFAULT_PRESET "kennardi"

enum { KENNARDI }; // in that order

typedef struct {
    int preset; // a position in PRESET_CHOICES

    size_t embedding, hidden;
    size_t min_count;

    size_t epochs, batch;
    double dropout, init_range;
    double rate, rate_decay;
    size_t decay_after;
    double smoothing, epsilon, clip;
} Settings;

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
