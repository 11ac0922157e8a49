#include "text/numbers.h"

#include <string.h>
#include <utf8proc.h>

#include "base/utf8.h"

enum { MINUS_SIGN = 0x2212, DEGREE_SIGN = 0xb0, NUMERO_SIGN = 0x2116 };

static size_t digits_at(const char *text) {
    return strspn(text, "0123456789");
}

static const char *after_mark(const char *text) {
    const char *rest = text;
    int32_t point = next_character(&rest);
    bool is_mark = point == '#' || point == '%' || point == DEGREE_SIGN || point == NUMERO_SIGN ||
                   utf8proc_category(point) == UTF8PROC_CATEGORY_SC;
    return is_mark ? rest : text;
}

const char *plain_number(Arena *arena, const char *word) {
    const char *rest = word;
    int32_t first = next_character(&rest);
    bool is_negative = first == '-' || first == MINUS_SIGN;
    const char *start = after_mark(is_negative ? rest : word), *end = start + digits_at(start);
    if (end == start)
        return word;
    for (bool has_groups = end - start <= 3 && *start != '0';
         has_groups && *end == ',' && digits_at(end + 1) == 3;)
        end += 4;
    if (*end == '.' && digits_at(end + 1))
        end += 1 + digits_at(end + 1);
    if (*after_mark(end))
        return word;
    char *number = arena_zeroed(arena, strlen(word) + 1, 1), *to = number;
    if (is_negative)
        *to++ = '-';
    for (; start < end; start++)
        if (*start != ',')
            *to++ = *start;
    return strcmp(number, word) == 0 ? word : number;
}
