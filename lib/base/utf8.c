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
    return is_ascii(bytes, length) || utf8proc_decompose((const utf8proc_uint8_t *)bytes,
                                                         (utf8proc_ssize_t)length, NULL, 0, 0) >= 0;
}
