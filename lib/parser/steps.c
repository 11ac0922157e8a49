#include "parser/steps.h"

#include <math.h>

Step first_step(const Example *example, Arena *arena) {
    const float *zeros = arena_zeroed(arena, example->positions, sizeof(float));
    return (Step){.previous = TOKEN_START, .unused = zeros, .follows = zeros};
}

Step next_step(const Model *model, const Example *example, Step step, size_t choice, Arena *arena) {
    step.previous = choice < vocabulary_size(&model->vocabulary, SYMBOLS) ? choice : TOKEN_UNKNOWN;
    step.position = position_after(step.position, &model->inventory.spellings[step.previous],
                                   step.previous, arena);
    if (model->settings.stage == FINE) {
        step.previous_slot = step.slot;
        step.slot += guide_length(&model->guide, choice);
    }
    if (!model->settings.linking)
        return step;
    size_t positions = example->positions;
    float *unused = arena_duplicate(arena, step.unused, positions, sizeof(float));
    float *follows = arena_zeroed(arena, positions, sizeof(float));
    for (size_t i = 0; i < example->choices.link_count; i++) {
        const Link *link = &example->choices.links[i];
        if (link->choice != choice)
            continue;
        float strength = fmaxf(link->evidence[NAME_SHARE] - link->evidence[FAMILIAR],
                               link->evidence[SIMILAR] / 2);
        unused[link->position] = fmaxf(-1, unused[link->position] - strength);
        follows[link->position + 1] = strength;
    }
    step.unused = unused;
    step.follows = follows;
    return step;
}
