// Replacing entities by numbered, typed markers such as `ci0`, and putting them back.
#pragma once

#include "entity/lexicon.h"

typedef struct {
    const char *text;   // as the question spelt it
    const char *symbol; // as a form spells it
    const char *type, *marker;
} Entity;

typedef LIST(Entity) Entities;

// Adds an entity, with the next marker of its type that neither text has already. `form` may be
// Null.
const char *entities_add(Entities *entities, Entity entity, const char *question, const char *form,
                         Arena *arena);

// Replaces the list with the mentions' entities, and returns the question with their markers.
const char *mark_question(Entities *entities, const Mentions *mentions, const char *question,
                          const char *form, Arena *arena);

const char *mark_form(const Entities *entities, const char *form, Arena *arena);

const char *restore_question(const Entities *entities, const char *question, Arena *arena);
const char *restore_form(const Entities *entities, const char *form, Arena *arena);

// Gives an example its marked question and form (which may be null), and records the mapping.
void example_set_marked(Record *example, const Entities *entities, const char *question,
                        const char *form);

// Restores the question, the form and any prediction, and removes the mapping.
void example_restore(Record *example);
