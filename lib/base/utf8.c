#include "base/utf8.h"

#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

bool is_ascii(const char *bytes, size_t length) {
    uint64_t seen = 0, word;
    size_t i = 0;
    for (; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        seen |= word;
    }
    for (; i < length; i++)
        seen |= (unsigned char)bytes[i];
    return !(seen & 0x8080808080808080U);
}

bool utf8_is_text(const char *bytes, size_t length) {
    if (length && memchr(bytes, '\0', length))
        return false;
    return is_ascii(bytes, length) ||
           utf8proc_decompose((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, nullptr, 0,
                              0) >= 0;
}

int32_t next_character(const char **text) {
    utf8proc_int32_t point = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &point);
    if (length <= 0 || !point)
        return 0;
    *text += length;
    return point;
}
