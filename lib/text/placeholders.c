#include "text/placeholders.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"

static bool continues_a_name(char byte) {
    return isalpha((unsigned char)byte) || byte == '_';
}

// The name's length if it stands at `at`, and otherwise 0.
static size_t length_at(const char *at, const char *name) {
    if (*at != *name)
        return 0;
    size_t length = strlen(name);
    return strncmp(at, name, length) == 0 && !isdigit((unsigned char)at[length]) ? length : 0;
}

const char *fill_placeholders(Arena *arena, const char *text, const Placeholders *placeholders) {
    Buffer filled = {};
    const char *copied = text;
    for (const char *at = text; placeholders->count && *at;) {
        size_t longest = 0;
        const char *value = nullptr;
        bool can_start = at == copied || !continues_a_name(at[-1]);
        for (size_t i = 0; can_start && i < placeholders->count; i++) {
            size_t length = length_at(at, placeholders->items[i].name);
            if (length > longest) {
                longest = length;
                value = placeholders->items[i].value;
            }
        }
        if (!value) {
            at++;
            continue;
        }
        buffer_add(&filled, copied, (size_t)(at - copied));
        buffer_add_text(&filled, value);
        copied = at += longest;
    }
    buffer_add_text(&filled, copied);
    return buffer_finish(&filled, arena);
}

const char *find_placeholder(const char *text, const char *name) {
    for (const char *at = text; *name && (at = strstr(at, name)); at++)
        if ((at == text || !continues_a_name(at[-1])) && length_at(at, name))
            return at;
    return nullptr;
}
