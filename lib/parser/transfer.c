#include "parser/transfer.h"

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

static void copy_by_token(const Model *to, Weight *target, const Model *from, const Weight *source,
                          Copied *copied) {
    bool by_column = is_in_part(target, "output");
    Side side = is_in_part(target, "words")            ? WORDS
                : is_in_part(target, "symbols.sketch") ? SKETCHES
                                                       : SYMBOLS;
    size_t shared = 0, tokens = vocabulary_size(&to->vocabulary, side) - RESERVED_TOKENS;
    for (size_t id = 0; id < RESERVED_TOKENS + tokens; id++) {
        size_t source_id = id;
        if (id >= RESERVED_TOKENS) {
            const char *token = vocabulary_token(&to->vocabulary, side, id);
            if ((source_id = vocabulary_id(&from->vocabulary, side, token)) == TOKEN_UNKNOWN)
                continue;
            shared++;
        }
        copy_token(target, id, source, source_id, by_column);
        copied->weights += by_column ? target->rows : target->columns;
    }
    if (side != SKETCHES)
        *copied = (Copied){copied->weights, shared, tokens};
}

static void copy_whole(Weight *target, const Weight *source, Copied *copied) {
    if (target->rows != source->rows || target->columns != source->columns)
        fail("conflict of shapes: %s is %zu x %zu here, but %zu x %zu in the starting model",
             target->name, target->rows, target->columns, source->rows, source->columns);
    memcpy(target->values, source->values, weight_size(target) * sizeof(float));
    copied->weights += weight_size(target);
}

Copied transfer_part(Model *to, const Model *from, const char *part) {
    Copied copied =
        to->coarse && from->coarse ? transfer_part(to->coarse, from->coarse, part) : (Copied){};
    for (size_t m = 0; m < to->members.count; m++) {
        const Weights *targets = &to->members.items[m].weights;
        for (size_t i = 0; i < targets->list.count; i++) {
            Weight *target = targets->list.items[i];
            const Weight *source =
                weights_find(&from->members.items[m % from->members.count].weights, target->name);
            if (!source || (part && !is_in_part(target, part)))
                continue;
            if (is_in_part(target, "words") || is_in_part(target, "symbols") ||
                is_in_part(target, "output"))
                copy_by_token(to, target, from, source, &copied);
            else
                copy_whole(target, source, &copied);
        }
    }
    return copied;
}
