// Word vectors as text.
#include "fuzz.h"

#include "link/vectors.h"

static Vectors vectors, copy;
static Record record;
static Names needed;

static void load(void *context) {
    vectors_load(&vectors, as_standard_input(*(Input *)context), 3, &needed);
}

static void store_and_read(void *) {
    vectors_describe(&record, &vectors);
    vectors_read(&copy, &record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = input_of(data, size);
    names_add(&needed, "river");
    if (survives(load, &input))
        promise(survives(store_and_read, nullptr), "vectors that load can be stored");
    vectors_free(&vectors);
    return 0;
}
