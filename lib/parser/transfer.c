#include "parser/transfer.h"

#include <string.h>

static bool is_in_part(const Weight *weight, const char *part) {
    size_t length = strlen(part);
    return strncmp(weight->name, part, length) == 0 && weight->name[length] == '.';
}

// Embeddings have a row for each token, and the output layer a column.
static void copy_token(Weight *to, size_t to_id, const Weight *from, size_t from_id,
                       bool by_column) {
    if (!by_column)
        memcpy(to->values + to_id * to->columns, from->values + from_id * from->columns,
               to->columns * sizeof(float));
    for (size_t r = 0; by_column && r < to->rows; r++)
        to->values[r * to->columns + to_id] = from->values[r * from->columns + from_id];
}

static void copy_weight(Model *to, const Model *from, size_t which, Copied *copied) {
    Weight *target = to->weights.list.items[which];
    const Weight *source = from->weights.list.items[which];
    bool by_column = is_in_part(target, "output");
    Side side = is_in_part(target, "words") ? WORDS : SYMBOLS;
    if (!by_column && target != to->embeddings[side]) {
        memcpy(target->values, source->values, weight_size(target) * sizeof(float));
        copied->weights += weight_size(target);
        return;
    }
    copied->shared = 0;
    copied->tokens = vocabulary_size(&to->vocabulary, side) - RESERVED_TOKENS;
    for (size_t id = 0; id < RESERVED_TOKENS + copied->tokens; id++) {
        size_t source_id = id;
        if (id >= RESERVED_TOKENS) {
            const char *token = vocabulary_token(&to->vocabulary, side, id);
            if ((source_id = vocabulary_id(&from->vocabulary, side, token)) == TOKEN_UNKNOWN)
                continue;
            copied->shared++;
        }
        copy_token(target, id, source, source_id, by_column);
        copied->weights += by_column ? target->rows : target->columns;
    }
}

Copied transfer_part(Model *to, const Model *from, const char *part) {
    Copied copied = {0};
    for (size_t i = 0; i < to->weights.list.count; i++)
        if (is_in_part(to->weights.list.items[i], part))
            copy_weight(to, from, i, &copied);
    return copied;
}

Model *model_extended(const Model *from, Settings settings, const Vocabulary *vocabulary,
                      uint64_t seed) {
    settings_need_same_shapes(settings, from->settings);
    Vocabulary both = {0};
    for (Side side = WORDS; side < SIDES; side++) {
        vocabulary_extend(&both, &from->vocabulary, side);
        size_t added = vocabulary_extend(&both, vocabulary, side);
        if (added)
            note("added %zu %s token%s to the starting model", added, side_fields[side],
                 plural(added));
    }
    Model *model = model_new(settings, both);
    model_randomise(model, seed);
    model->longest_form = from->longest_form;
    spacing_inherit(&model->spacing, &from->spacing);
    for (size_t i = 0; i < model->weights.list.count; i++)
        copy_weight(model, from, i, &(Copied){0});
    return model;
}
