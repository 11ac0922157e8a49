#include "form/general.h"

#include "form/sketch.h"
#include "text/form_tokens.h"
#include "text/lines.h"

void general_load(Names *general, const char *path) {
    Lines lines = lines_open(path);
    Arena scratch = {};
    TextList tokens = {};
    for (const char *line; (line = lines_next_filled(&lines));) {
        form_tokens(&scratch, normal_text(&scratch, line), &tokens);
        if (!tokens.count || *tokens.items[0] == '#')
            continue;
        const char *token = tokens.items[tokens.count - 1];
        if (tokens.count > 2 || !may_be_general(token))
            fail_at(lines.place, "expected a token without quotes or @, and before it at most the "
                                 "one token that it must follow");
        if (is_opening_bracket(token) || is_closing_bracket(token)) { // `count(` means `count`
            if (!is_punctuation(tokens.items[0]) && may_be_general(tokens.items[0]))
                names_add(general, tokens.items[0]);
            continue;
        }
        if (tokens.count == 2 && !is_punctuation(tokens.items[0]) &&
            may_be_general(tokens.items[0])) // as in GROUP BY
            names_add(general, tokens.items[0]);
        Buffer entry = {};
        if (tokens.count == 2)
            buffer_format(&entry, "%s\t", tokens.items[0]);
        buffer_add_text(&entry, token);
        names_add(general, buffer_finish(&entry, &scratch));
    }
    if (!general->list.count)
        fail_at((Place){.source = lines.place.source}, "has no tokens");
    free(tokens.items);
    arena_free(&scratch);
    lines_close(&lines);
}

void token_use_add(TokenUse *use, const char *domain, const char *form, Arena *scratch) {
    size_t number = names_add(&use->domains, domain);
    if (number == use->pieces.count)
        PUSH(&use->pieces, (Names){});
    TextList pieces = {};
    form_pieces(scratch, form, &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        names_add(&use->pieces.items[number], pieces.items[i]);
    free(pieces.items);
}

void general_learn(Names *general, const TokenUse *use) {
    Names all = {};
    for (size_t d = 0; d < use->pieces.count; d++)
        names_extend(&all, &use->pieces.items[d]);
    size_t *users = allocate(all.list.count, sizeof *users);
    for (size_t d = 0; d < use->pieces.count; d++) {
        const TextList *pieces = &use->pieces.items[d].list;
        for (size_t i = 0; i < pieces->count; i++) {
            if (2 * ++users[names_find(&all, pieces->items[i])] > use->pieces.count &&
                may_be_general(pieces->items[i]))
                names_add(general, pieces->items[i]);
        }
    }
    names_free(&all);
    free(users);
}

void token_use_free(TokenUse *use) {
    for (size_t d = 0; d < use->pieces.count; d++)
        names_free(&use->pieces.items[d]);
    free(use->pieces.items);
    names_free(&use->domains);
}
