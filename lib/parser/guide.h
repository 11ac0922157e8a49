// How a sketch guides the fine stage: it says which symbols can come next, and fills in the rest.
#pragma once

#include "form/sketch.h"
#include "link/symbols.h"
#include "parser/vocabulary.h"

// Starts zeroed.
typedef struct {
    SketchStyle style;
    Names fillers; // the pieces that training had in blanks

    // Rebuilt on loading:
    bool is_packed;
    const Spelling *spellings;
    Names pieces;    // of all symbols, starting with the fillers
    SizeList spelt;  // each symbol's pieces in turn
    SizeList starts; // of each symbol in `spelt`, and the end
} Guide;

// One question's sketch.
typedef struct {
    const size_t *ids; // what the sketch's encoder reads
    size_t count;
    const Slot *slots;     // each one's origin is a place in `ids`
    const size_t *numbers; // of each slot's piece in the guide
    size_t slot_count;
    size_t last; // the form is complete when this many slots are filled
} Outline;

// Takes the style and the fillers from a corpus whose forms are not yet packed. Fails on a sketch
// that is not its form's.
void guide_learn(Guide *guide, const Corpus *corpus);

// True if the sketch is one of the form, in this style.
bool guide_fits(const Guide *guide, const char *sketch, const char *form, Arena *scratch);

void guide_build(Guide *guide, const Vocabulary *vocabulary, const Spelling *spellings,
                 bool is_packed);

Outline guide_outline(const Guide *guide, const Vocabulary *vocabulary, const char *sketch,
                      Arena *arena);

// Takes every symbol that does not fit at this slot off offer. If none does, the choice is
// TOKEN_UNKNOWN, which stands for the slot's own piece.
void guide_offer(const Guide *guide, const Outline *outline, size_t slot, Position at,
                 float *logits);

// How many slots the symbol fills.
size_t guide_length(const Guide *guide, size_t symbol);

// As the fields `sketch_style` and `fillers` of a record, and back.
void guide_describe(Record *record, const Guide *guide);
void guide_read(Guide *guide, Record *record);

void guide_free(Guide *guide);
