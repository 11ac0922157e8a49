// A sketch is a form with its details left out. docs/models.md gives the two notations.
#pragma once

#include "base/names.h"

typedef enum {
    PLAIN_SKETCH,  // x@k is x and then k blanks
    LAMBDA_SKETCH, // x@k is ( x and k blanks ), x#k is x and k blanks, and ? is a blank
    SKETCH_STYLES
} SketchStyle;

// Keeps brackets and the general tokens. An entry "a\tb" makes b general only after a. `used`,
// which may be null, notes the entries that were met.
const char *plain_sketch(Arena *arena, const char *form, const Names *general, bool *used);

// Dong and Lapata's sketch of a form in lambda calculus.
const char *lambda_sketch(Arena *arena, const char *form);

// False for a piece that a sketch could not spell without doubt.
bool may_be_general(const char *piece);

// Cuts at spaces. With `bare_brackets`, a bracket also parts from its @k.
void sketch_pieces(Arena *arena, const char *sketch, bool bare_brackets, TextList *pieces);

// The reverse.
const char *sketch_join(Arena *arena, const TextList *pieces);

// The place of one piece of the form.
typedef struct {
    const char *piece; // Null for a blank
    size_t origin;     // the piece of the sketch that it comes from
} Slot;

typedef LIST(Slot) Slots;

// Replaces the list. Stops at the limit on a form's length.
void sketch_slots(Arena *arena, const TextList *pieces, SketchStyle style, Slots *slots);

// True if the form has these slots' pieces, and no bracket in a blank.
bool slots_fit(const Slots *slots, const char *const *form, size_t count);
