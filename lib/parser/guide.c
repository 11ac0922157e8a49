#include "parser/guide.h"

#include "link/packing.h"
#include "nn/loss.h"
#include "text/form_tokens.h"

static const char *const style_names[SKETCH_STYLES] = {"plain", "lambda"};

// Returns how many items fit before the first that does not.
static size_t learn_fillers(Names *fillers, const Corpus *corpus, SketchStyle style) {
    Arena scratch = {};
    TextList pieces = {};
    Slots slots = {};
    size_t i = 0;
    for (; i < corpus->items.count; i++) {
        Item item = corpus->items.items[i];
        arena_reset(&scratch);
        sketch_pieces(&scratch, item.sketch, false, &pieces);
        sketch_slots(&scratch, &pieces, style, &slots);
        if (!slots_fit(&slots, item.symbols.items, item.symbols.count))
            break;
        for (size_t s = 0; fillers && s < slots.count; s++)
            if (!slots.items[s].piece)
                names_add(fillers, item.symbols.items[s]);
    }
    free(slots.items);
    free(pieces.items);
    arena_free(&scratch);
    return i;
}

void guide_learn(Guide *guide, const Corpus *corpus) {
    size_t most = 0;
    for (guide->style = PLAIN_SKETCH; guide->style < SKETCH_STYLES; guide->style++) {
        most = max_size(most, learn_fillers(nullptr, corpus, guide->style));
        if (most == corpus->items.count) {
            learn_fillers(&guide->fillers, corpus, guide->style);
            return;
        }
    }
    fail_at(corpus->items.items[most].place,
            "this sketch does not fit its form; run `sketch` after any tool that changes forms");
}

bool guide_fits(const Guide *guide, const char *sketch, const char *form, Arena *scratch) {
    TextList pieces = {};
    Slots slots = {};
    sketch_pieces(scratch, sketch, false, &pieces);
    sketch_slots(scratch, &pieces, guide->style, &slots);
    form_pieces(scratch, form, &pieces);
    bool fits = slots_fit(&slots, pieces.items, pieces.count);
    free(pieces.items);
    free(slots.items);
    return fits;
}

void guide_build(Guide *guide, const Vocabulary *vocabulary, const Spelling *spellings,
                 bool is_packed) {
    Arena scratch = {};
    TextList pieces = {};
    guide->is_packed = is_packed;
    guide->spellings = spellings;
    names_extend(&guide->pieces, &guide->fillers);
    PUSH(&guide->starts, 0);
    for (size_t id = 0; id < vocabulary_size(vocabulary, SYMBOLS); id++) {
        pieces.count = 0;
        if (id >= RESERVED_TOKENS)
            add_unpacked(&scratch, vocabulary_token(vocabulary, SYMBOLS, id), &pieces);
        for (size_t i = 0; i < pieces.count; i++)
            PUSH(&guide->spelt, names_add(&guide->pieces, pieces.items[i]));
        PUSH(&guide->starts, guide->spelt.count);
    }
    free(pieces.items);
    arena_free(&scratch);
}

Outline guide_outline(const Guide *guide, const Vocabulary *vocabulary, const char *sketch,
                      Arena *arena) {
    TextList pieces = {};
    Slots slots = {};
    sketch_pieces(arena, sketch, guide->is_packed, &pieces);
    sketch_slots(arena, &pieces, guide->style, &slots);
    size_t *ids = arena_allocate(arena, pieces.count + 1, sizeof *ids), count = 0;
    size_t *places = arena_allocate(arena, pieces.count, sizeof *places);
    size_t read = guide->is_packed ? without_last_brackets((Texts){pieces.items, pieces.count})
                                   : pieces.count;
    for (size_t i = 0, length; i < pieces.count; i += length) {
        const char *unit = pieces.items[i];
        length = guide->is_packed && i < read
                     ? known_unit(&vocabulary->sides[SKETCHES], (Texts){pieces.items, pieces.count},
                                  i, &unit)
                     : 1;
        if (i < read)
            ids[count++] = vocabulary_id(vocabulary, SKETCHES, unit);
        for (size_t k = 0; k < length; k++)
            places[i + k] = count - 1;
    }
    if (!count)
        ids[count++] = TOKEN_END;

    Slot *placed = arena_allocate(arena, slots.count, sizeof *placed);
    size_t *numbers = arena_allocate(arena, slots.count, sizeof *numbers), last = 0;
    for (size_t s = 0; s < slots.count; s++) {
        const char *piece = slots.items[s].piece;
        placed[s] = (Slot){piece, places[slots.items[s].origin]};
        numbers[s] = piece ? names_find(&guide->pieces, piece) : NO_NAME;
        if (!guide->is_packed || !s || !piece || !is_closing_bracket(piece))
            last = s + 1;
    }
    free(pieces.items);
    free(slots.items);
    return (Outline){ids, count, placed, numbers, slots.count, last};
}

size_t guide_length(const Guide *guide, size_t symbol) {
    return max_size(guide->starts.items[symbol + 1] - guide->starts.items[symbol], 1);
}

static bool fits(const Guide *guide, const Outline *outline, size_t slot, size_t symbol) {
    for (size_t i = guide->starts.items[symbol]; i < guide->starts.items[symbol + 1]; i++, slot++) {
        size_t piece = guide->spelt.items[i];
        if (slot == outline->slot_count ||
            (outline->slots[slot].piece ? piece != outline->numbers[slot]
                                        : piece >= guide->fillers.list.count))
            return false;
    }
    return true;
}

// A string must close within its run of blanks.
static bool keeps_quotes_paired(const Guide *guide, const Outline *outline, size_t slot,
                                Position at, size_t symbol) {
    const Spelling *spelling = &guide->spellings[symbol];
    size_t next = slot + guide_length(guide, symbol);
    if (spelling->closes_string)
        return spelling->closes_string == at.closer;
    if (spelling->opens_string && is_in_string(at))
        return false;
    return !(spelling->opens_string || is_in_string(at)) ||
           (next < outline->slot_count && !outline->slots[next].piece);
}

void guide_offer(const Guide *guide, const Outline *outline, size_t slot, Position at,
                 float *logits) {
    bool any = false, ends = slot >= outline->last;
    for (size_t id = RESERVED_TOKENS; id + 1 < guide->starts.count; id++) {
        if (!ends && fits(guide, outline, slot, id) &&
            keeps_quotes_paired(guide, outline, slot, at, id))
            any = true;
        else
            logits[id] = NOT_OFFERED;
    }
    for (size_t id = 0; id < RESERVED_TOKENS; id++)
        if (any || id != (ends ? TOKEN_END : TOKEN_UNKNOWN))
            logits[id] = NOT_OFFERED;
}

void guide_describe(Record *record, const Guide *guide) {
    record_set_text(record, "sketch_style", style_names[guide->style]);
    record_set(record, "fillers", value_texts(record, &guide->fillers.list));
}

void guide_read(Guide *guide, Record *record) {
    if (!record_get(record, "sketch_style"))
        return;
    const char *style = record_need_text(record, "sketch_style");
    guide->style = PLAIN_SKETCH;
    while (strcmp(style, style_names[guide->style]) != 0)
        if (++guide->style == SKETCH_STYLES)
            fail_at(record->place, "the model's sketches are '%s', which needs a newer sempipe",
                    style);
    names_read(&guide->fillers, record, "fillers");
}

void guide_free(Guide *guide) {
    names_free(&guide->fillers);
    names_free(&guide->pieces);
    free(guide->spelt.items);
    free(guide->starts.items);
}
