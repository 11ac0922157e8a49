#include "form/difference.h"

#include <stdint.h>
#include <string.h>

#include "base/limits.h"
#include "text/form_tokens.h"

static bool *all_true(Arena *arena, size_t count) {
    return memset(arena_allocate(arena, count, sizeof(bool)), true, count);
}

Difference form_difference(Arena *arena, const char *first, const char *second) {
    TextList a = {}, b = {};
    form_tokens(arena, first, &a);
    form_tokens(arena, second, &b);
    Difference difference = {all_true(arena, a.count), all_true(arena, b.count)};
    size_t rows = min_size(a.count, MAX_FORM_TOKENS), columns = min_size(b.count, MAX_FORM_TOKENS);
    // How much a from i on and b from j on have in common.
    uint16_t (*common)[columns + 1] = allocate(rows + 1, sizeof *common);
    for (size_t i = rows; i-- > 0;)
        for (size_t j = columns; j-- > 0;)
            common[i][j] = (uint16_t)(strcmp(a.items[i], b.items[j]) == 0
                                          ? common[i + 1][j + 1] + 1U
                                          : max_size(common[i + 1][j], common[i][j + 1]));
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        if (strcmp(a.items[i], b.items[j]) == 0)
            difference.only_first[i++] = difference.only_second[j++] = false;
        else if (common[i + 1][j] >= common[i][j + 1])
            i++;
        else
            j++;
    }
    free(common);
    free(a.items);
    free(b.items);
    return difference;
}
