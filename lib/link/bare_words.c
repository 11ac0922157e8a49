#include "link/bare_words.h"

#include <utf8proc.h>

#include "base/utf8.h"
#include "link/symbols.h"
#include "text/form_tokens.h"
#include "text/numbers.h"

#define NAME_MARKS "_.:-"

// Of paths and addresses. None ends a word in a shell, or expands to more than a path.
#define PATH_MARKS "/@+~%"

// Moves past it. Null if the rest of the word could be part of a name.
static const char *next_mark(const char **rest, Arena *arena) {
    for (const char *start = *rest; **rest; start = *rest) {
        int32_t point = next_character(rest);
        utf8proc_category_t category = utf8proc_category(point);
        bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
        if (!point)
            break;
        if (!is_letter && !strchr(NAME_MARKS, *start))
            return arena_text(arena, start, (size_t)(*rest - start));
    }
    return nullptr;
}

static bool is_bare(const Names *marks, const char *word, Arena *arena) {
    const char *slashes = strstr(word, "//"); // like two hyphens, they can start a comment
    if (strstr(word, "--") || (slashes && (slashes == word || slashes[-1] != ':')))
        return false;
    for (const char *rest = word, *mark; (mark = next_mark(&rest, arena));)
        if (names_find(marks, mark) == NO_NAME ||
            (!strchr(PATH_MARKS, *mark) && plain_number(arena, word) == word))
            return false;
    return true;
}

static bool has_outside_strings(Texts pieces, const char *word) {
    bool in_string = false;
    for (size_t i = 0; i < pieces.count; i++) {
        if (!in_string && strcmp(pieces.items[i], word) == 0)
            return true;
        in_string = is_in_string_after(in_string, pieces.items[i]);
    }
    return false;
}

void bare_marks_learn(Names *marks, const Corpus *corpus) {
    Arena scratch = {};
    for (size_t i = 0; i < corpus->items.count; i++) {
        Item item = corpus->items.items[i];
        arena_reset(&scratch);
        for (size_t w = is_sql_query(item.symbols) ? item.words.count : 0; w < item.words.count;
             w++) {
            const char *word = item.words.items[w], *rest = word,
                       *mark = next_mark(&rest, &scratch);
            if (!mark || strcmp(mark, word) == 0 || !has_outside_strings(item.symbols, word))
                continue;
            for (; mark; mark = next_mark(&rest, &scratch))
                names_add(marks, mark);
        }
    }
    arena_free(&scratch);
}

const char *bare_copy(const Names *marks, const char *word, Arena *arena) {
    word = without_possessive(arena, word);
    return is_bare(marks, word, arena) ? word : plain_number(arena, word);
}

const bool *bare_words(const Names *marks, Texts words, Arena *arena) {
    bool *bare = arena_zeroed(arena, words.count + 2, sizeof *bare);
    for (size_t i = 0; i < words.count; i++)
        bare[i + 1] = is_bare(marks, bare_copy(marks, words.items[i], arena), arena);
    return bare;
}
