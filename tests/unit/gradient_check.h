// Compares the tape's gradient of a loss with central differences, weight by weight.
#pragma once

#include "unit.h"

#include "nn/tape.h"

typedef void Loss(Tape *tape, void *context);

static inline double loss_at(Weights *weights, Tape *tape, Loss *loss, void *context) {
    for (size_t i = 0; i < weights->list.count; i++)
        weight_pack(weights->list.items[i], true);
    tape_reset(tape);
    tape->loss = 0;
    tape->random = (Random){1}; // the same dropout each time
    loss(tape, context);
    return tape->loss;
}

// Every weight must have some effect, or the check would say nothing about it.
static inline void check_gradients(Weights *weights, Loss *loss, void *context) {
    const float step = 1.0F / 128;
    Tape tape = {.gradients = weights_new_array(weights), .product = start_blas()};
    for (size_t i = 0; i < weights->list.count; i++)
        weight_randomise(weights->list.items[i], 1, 0.7);
    loss_at(weights, &tape, loss, context);
    tape_backward(&tape);
    const float *gradients = tape.gradients;
    tape.gradients = weights_new_array(weights);

    for (size_t w = 0; w < weights->list.count; w++) {
        Weight *weight = weights->list.items[w];
        double largest = 0;
        for (size_t i = 0; i < weight_size(weight); i++) {
            float value = weight->values[i];
            weight->values[i] = value + step;
            double above = loss_at(weights, &tape, loss, context);
            weight->values[i] = value - step;
            double slope = (above - loss_at(weights, &tape, loss, context)) / (2 * step);
            weight->values[i] = value;
            if (!is_near(gradients[weight->offset + i], slope, 1e-3))
                print_error("at %s[%zu]\n", weight->name, i), assert_true(false);
            largest = fmax(largest, fabs(slope));
        }
        if (largest < 3e-3)
            print_error("%s has no effect: %g\n", weight->name, largest), assert_true(false);
    }
    tape_free(&tape);
}
