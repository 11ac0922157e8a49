// repack [RULES] < STREAM: packs the forms and unpacks them again. Prints how many there are, their
// mean length before and after packing, and how many come back changed. An unbalanced form may
// differ in the closing brackets at its end, which unpacking mends.
#include <stdio.h>

#include "link/packing.h"
#include "stream/reader.h"
#include "text/form_tokens.h"

static bool is_restored(const char *form, const char *unpacked, Arena *arena) {
    TextList a = {}, b = {};
    form_tokens(arena, form, &a);
    form_tokens(arena, unpacked, &b);
    if (!form_is_balanced(form)) {
        a.count = without_last_brackets((Texts){a.items, a.count});
        b.count = without_last_brackets((Texts){b.items, b.count});
    }
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = strcmp(a.items[i], b.items[i]) == 0;
    free(a.items);
    free(b.items);
    return is_same;
}

int main(int argc, char **argv) {
    static Corpus corpus;
    static PackingRules rules;
    static TextList forms, pieces;
    static Arena arena;
    static Buffer unpacked;
    size_t before = 0, after = 0, changed = 0;
    Reader *reader = reader_open_file("-");
    for (Record *record; (record = reader_next(reader));) {
        if (!record_is(record, "example"))
            continue;
        corpus_add(&corpus, record);
        before += corpus.items.items[forms.count].symbols.count;
        PUSH(&forms, arena_copy(&arena, record_need_text(record, "form")));
    }
    reader_close(reader);
    if (argc > 1)
        packing_rules_load(&rules, argv[1]);
    pack_corpus(&corpus, argc > 1 ? &rules : nullptr, nullptr);
    for (size_t i = 0; i < forms.count; i++) {
        Texts units = corpus.items.items[i].symbols;
        after += units.count;
        pieces.count = 0;
        for (size_t u = 0; u < units.count; u++)
            add_unpacked(&arena, units.items[u], &pieces);
        close_brackets(&pieces);
        spacing_join(&corpus.spacing, &pieces, &unpacked);
        if (!is_restored(forms.items[i], unpacked.text, &arena) && !changed++)
            fprintf(stderr, "%s\n%s\n", forms.items[i], unpacked.text);
    }
    printf("%zu %.1f %.1f %zu\n", forms.count, (double)before / (double)forms.count,
           (double)after / (double)forms.count, changed);
}
