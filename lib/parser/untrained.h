// The untrained model that fits a stream.
#pragma once

#include "parser/material.h"

// A model with fresh weights. Packs the corpus, if the settings say so. With `starting`, which may
// be null, it also has that model's tokens and, where the stream has none, its vectors and lexicon.
Model *model_for(Material *material, Settings settings, const Model *starting, uint64_t seed);
