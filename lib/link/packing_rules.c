#include "link/packing_rules.h"

#include "text/form_tokens.h"
#include "text/lines.h"

// A unit may open one list, and may end by closing that.
static bool is_unit(const TextList *pieces) {
    size_t opened = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const char *piece = pieces->items[i];
        opened += is_opening_bracket(piece);
        if (opened > 1 || is_opening_quote(piece) ||
            (is_closing_bracket(piece) && (!opened || i + 1 < pieces->count)))
            return false;
    }
    return pieces->count >= 2 && pieces->count <= LONGEST_UNIT;
}

void packing_rules_load(PackingRules *rules, const char *path) {
    Lines lines = lines_open(path);
    TextList pieces = {};
    for (const char *line; (line = lines_next_filled(&lines));) {
        line = normal_text(&rules->arena, line);
        if (*line == '#' || !*line)
            continue;
        form_pieces(&rules->arena, line, &pieces);
        if (!is_unit(&pieces))
            fail_at(lines.place,
                    "expected 2 to %d tokens without quotes, which open at most one bracket and "
                    "close no other, such as ( string * )",
                    LONGEST_UNIT);
        Texts rule = {arena_allocate(&rules->arena, pieces.count, sizeof(char *)), pieces.count};
        for (size_t i = 0; i < pieces.count; i++)
            rule.items[i] = pieces.items[i];
        PUSH(&rules->rules, rule);
    }
    if (!rules->rules.count)
        fail_at((Place){.source = lines.place.source}, "has no rules");
    free(pieces.items);
    lines_close(&lines);
}

static bool matches(const char *pattern, const char *piece) {
    if (strcmp(pattern, "*") != 0)
        return strcmp(pattern, piece) == 0;
    return !is_opening_bracket(piece) && !is_closing_bracket(piece) && !is_opening_quote(piece);
}

size_t rule_length(const PackingRules *rules, Texts pieces, size_t first) {
    size_t longest = 1;
    for (size_t r = 0; r < rules->rules.count; r++) {
        Texts rule = rules->rules.items[r];
        size_t i = 0;
        while (i < rule.count && first + i < pieces.count &&
               matches(rule.items[i], pieces.items[first + i]))
            i++;
        longest = i == rule.count ? max_size(longest, i) : longest;
    }
    return longest;
}

void packing_rules_free(PackingRules *rules) {
    free(rules->rules.items);
    arena_free(&rules->arena);
}
