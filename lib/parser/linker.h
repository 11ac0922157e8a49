// Turns words and symbols into an Example: numbers them, and links the one to the other.
#pragma once

#include "parser/example.h"
#include "parser/model.h"

// For one thread at a time.
typedef struct Linker Linker;

Linker *linker_new(const Model *model);
void linker_free(Linker *linker);

// For training: makes words and rare symbols unknown at random, as they will be in use.
typedef struct {
    Random *random;
    const size_t *symbol_counts;
} Noise;

// The item's domain is one of the model's. `noise` may be null. The result lives in the arena.
Example link_item(Linker *linker, Item item, const Noise *noise, Arena *arena);

// Only its form and its words' rows. Links take longer: a word can have one to every symbol.
Example number_item(Linker *linker, Item item, Arena *arena);
