#include "stream/extent.h"

#include "base/limits.h"

// What follows a type byte from 0xc0 to 0xdf.
typedef struct {
    uint8_t count_bytes; // the width of a big-endian count
    uint8_t fixed_bytes;
    uint8_t values_each; // 1 for an array and 2 for a map; 0 if the count is of bytes
} Layout;

// clang-format off
static const Layout layouts[32] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},              // nil, unused, false, true
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                         // bin
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                         // ext
    {0, 4, 0}, {0, 8, 0},                                    // float
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},              // unsigned
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},              // signed
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0},  // fixext
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                         // str
    {2, 0, 1}, {4, 0, 1},                                    // array
    {2, 0, 2}, {4, 0, 2},                                    // map
};
// clang-format on

bool starts_a_map(char first_byte) {
    uint8_t type = (uint8_t)first_byte;
    return (type & 0xf0) == 0x80 || type == 0xde || type == 0xdf;
}

bool extent_measure(Extent *extent, const char *bytes, size_t available, Place place) {
    while (extent->measured <= extent->children) {
        if (extent->length >= available)
            return false;
        const uint8_t *next = (const uint8_t *)bytes + extent->length;
        Layout layout = {};
        uint64_t count = 0;
        if (*next >= 0x80 && *next < 0xa0) { // fixmap, fixarray
            count = *next & 0x0fU;
            layout.values_each = *next < 0x90 ? 2 : 1;
        } else if (*next >= 0xa0 && *next < 0xc0) { // fixstr
            count = *next & 0x1fU;
        } else if (*next >= 0xc0 && *next < 0xe0) {
            layout = layouts[*next - 0xc0];
        }
        if (extent->length + layout.count_bytes >= available)
            return false;
        for (size_t i = 1; i <= layout.count_bytes; i++)
            count = count << 8 | next[i];

        extent->measured++;
        extent->children += count * layout.values_each;
        extent->length += 1U + layout.count_bytes + layout.fixed_bytes;
        extent->length += layout.values_each ? 0 : count;
        if (extent->length > MAX_RECORD_BYTES || extent->children > MAX_RECORD_VALUES)
            fail_at(place, "damaged, or larger than the limit of %d MiB and %d values",
                    MAX_RECORD_BYTES >> 20, MAX_RECORD_VALUES);
    }
    return extent->length <= available;
}
