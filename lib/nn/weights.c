#include "nn/weights.h"

#include <string.h>

#include "base/buffer.h"
#include "base/random.h"
#include "math/product.h"

Weight *weights_add(Weights *weights, const char *part, const char *name, size_t rows,
                    size_t columns, WeightUse use) {
    Buffer full_name = {};
    buffer_format(&full_name, "%s.%s", part, name);
    Weight *weight = arena_allocate(&weights->arena, 1, sizeof *weight);
    *weight = (Weight){.name = arena_text(&weights->arena, full_name.text, full_name.length),
                       .rows = rows,
                       .columns = columns,
                       .use = use,
                       .parts = 1,
                       .offset = weights->size};
    buffer_free(&full_name);
    weights->size += round_up(weight_size(weight), CACHE_LINE_FLOATS);
    PUSH(&weights->list, weight);
    return weight;
}

float *weights_new_array(Weights *weights) {
    return arena_zeroed(&weights->arena, weights->size, sizeof(float));
}

static float *new_panels(Weights *weights, size_t rows, size_t columns) {
    return arena_allocate(&weights->arena, packed_floats(rows, columns), sizeof(float));
}

void weights_allocate(Weights *weights) {
    weights->values = weights_new_array(weights);
    for (size_t i = 0; i < weights->list.count; i++) {
        Weight *weight = weights->list.items[i];
        weight->values = weights->values + weight->offset;
        if (weight->use != WEIGHT_TABLE)
            weight->panels = new_panels(weights, weight->rows, weight->columns);
    }
    // These come last, since decoding never touches their pages.
    for (size_t i = 0; i < weights->list.count; i++) {
        Weight *weight = weights->list.items[i];
        if (weight->use == WEIGHT_RECURRENT)
            weight->transposed_panels = new_panels(weights, weight->columns, weight->rows);
    }
}

Weight *weights_find(const Weights *weights, const char *name) {
    for (size_t i = 0; i < weights->list.count; i++)
        if (strcmp(weights->list.items[i]->name, name) == 0)
            return weights->list.items[i];
    return nullptr;
}

void weight_randomise(Weight *weight, uint64_t seed, double range) {
    Random random = random_for(seed, weight->name);
    for (size_t i = 0; i < weight_size(weight); i++)
        weight->values[i] = (float)((2 * random_unit(&random) - 1) * range);
}

Weight weight_part(const Weight *weight, size_t which) {
    Weight part = *weight;
    part.rows /= weight->parts;
    part.parts = 1;
    part.offset += which * weight_size(&part);
    part.values += which * weight_size(&part);
    part.panels += which * packed_floats(part.rows, part.columns);
    return part;
}

void weight_pack(Weight *weight, bool for_training) {
    if (weight->use == WEIGHT_TABLE || (weight->use == WEIGHT_DENSE && for_training))
        return;
    for (size_t i = 0; i < weight->parts; i++) {
        Weight part = weight_part(weight, i);
        kernels()->pack(part.panels, weight_view(&part));
    }
    if (for_training)
        kernels()->pack(weight->transposed_panels, transposed(weight_view(weight)));
}

void weights_free(Weights *weights) {
    free(weights->list.items);
    arena_free(&weights->arena);
    *weights = (Weights){};
}
