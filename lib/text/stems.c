#include "text/stems.h"

#include <libstemmer.h>
#include <string.h>
#include <utf8proc.h>

#include "base/error.h"
#include "base/utf8.h"

// utf8proc's own STRIPMARK would also take the vowels out of Indic scripts.
const char *without_accents(Arena *arena, const char *word) {
    size_t length = strlen(word);
    utf8proc_uint8_t *parts =
        is_ascii(word, length) ? nullptr : utf8proc_NFD((const utf8proc_uint8_t *)word);
    if (!parts)
        return word;
    utf8proc_uint8_t *to = parts;
    for (const utf8proc_uint8_t *from = parts; *from; from++)
        if (from[0] == 0xcc || (from[0] == 0xcd && from[1] < 0xb0)) // U+0300 to U+036F
            from++;
        else
            *to++ = *from;
    *to = '\0';
    char *whole = (char *)utf8proc_NFC(parts);
    const char *plain = whole && *whole ? arena_copy(arena, whole) : word;
    free(parts);
    free(whole);
    return plain;
}

Stemmer *stemmer_new() {
    Stemmer *stemmer = sb_stemmer_new("english", "UTF_8");
    if (!stemmer)
        fail("out of memory");
    return stemmer;
}

void stemmer_free(Stemmer *stemmer) {
    sb_stemmer_delete(stemmer);
}

const char *word_stem(Stemmer *stemmer, Arena *arena, const char *word) {
    word = without_accents(arena, word);
    const sb_symbol *stem = sb_stemmer_stem(stemmer, (const sb_symbol *)word, (int)strlen(word));
    if (!stem)
        fail("out of memory");
    size_t length = (size_t)sb_stemmer_length(stemmer);
    return length ? arena_text(arena, (const char *)stem, length) : word;
}
