#include "link/vectors.h"

#include <math.h>

#include "base/limits.h"
#include "stream/tensor.h"
#include "text/lines.h"
#include "text/words.h"

static float *new_row(Vectors *vectors) {
    vectors->values.count += vectors->size;
    vectors->values.items = reserve(vectors->values.items, &vectors->values.capacity,
                                    vectors->values.count, sizeof(float));
    return vectors->values.items + vectors->values.count - vectors->size;
}

// Some words have spaces in them, so the numbers are counted from the end of the line. Returns
// where the last `most` of them start, and sets how many that is.
static char *find_numbers(char *line, size_t most, size_t *count) {
    char *start = line + strlen(line);
    for (*count = 0; *count < most; ++*count) {
        char *at = start, *end;
        while (at > line && is_space(at[-1]))
            at--;
        while (at > line && !is_space(at[-1]))
            at--;
        if (at == line || !isfinite(strtof(at, &end)) || end == at || (*end && !is_space(*end)))
            break;
        start = at;
    }
    return start;
}

static void take_row(Vectors *vectors, char *line, const char *word, Place place) {
    size_t count, word_length = strcspn(line, " \t");
    char *numbers = find_numbers(line, vectors->size + 1, &count);
    bool is_phrase = numbers > line + word_length + strspn(line + word_length, " \t");
    if (count < vectors->size || (count > vectors->size && !is_phrase))
        fail_at(place, "expected a word and %zu numbers, as on the first line", vectors->size);
    if (is_phrase)
        return;
    if (vectors->values.count + vectors->size > MAX_TENSOR_VALUES)
        fail_at(place, "the vectors kept are past the limit of %d numbers", MAX_TENSOR_VALUES);
    names_add(&vectors->words, word);
    float *row = new_row(vectors);
    double squares = 0;
    for (size_t i = 0; i < vectors->size; i++) {
        row[i] = strtof(numbers, &numbers);
        squares += (double)row[i] * row[i];
    }
    for (size_t i = 0; squares > 0 && i < vectors->size; i++)
        row[i] = (float)(row[i] / sqrt(squares));
}

// word2vec and fastText start with the number of words and their size.
static char *first_row(Lines *lines, size_t *size) {
    char *line = lines_next_filled(lines);
    if (line && !line[strspn(line, "0123456789 \t")] && (find_numbers(line, 2, size), *size == 1))
        line = lines_next_filled(lines);
    if (line)
        find_numbers(line, MAX_VECTOR_SIZE + 1, size);
    if (!line || *size < 2 || *size > MAX_VECTOR_SIZE)
        fail_at(lines->place, "expected a word and then 2 to %d numbers, with spaces between them",
                MAX_VECTOR_SIZE);
    return line;
}

// Files list words by frequency, so of "the" and "The" the first is the better vector.
void vectors_load(Vectors *vectors, const char *path, size_t frequent, const Names *needed) {
    Lines lines = lines_open(path);
    Arena scratch = {};
    for (char *line = first_row(&lines, &vectors->size); line; line = lines_next_filled(&lines)) {
        arena_reset(&scratch);
        line += strspn(line, " \t");
        const char *word = folded_text(&scratch, arena_text(&scratch, line, strcspn(line, " \t")));
        if (*word && names_find(&vectors->words, word) == NO_NAME &&
            (vectors->words.list.count < frequent || names_find(needed, word) != NO_NAME))
            take_row(vectors, line, word, lines.place);
    }
    if (!vectors->words.list.count)
        fail_at((Place){.source = lines.place.source}, "has none of the training examples' words");
    arena_free(&scratch);
    lines_close(&lines);
}

const float *vector_of(const Vectors *vectors, const char *word) {
    size_t row = names_find(&vectors->words, word);
    return row == NO_NAME ? nullptr : &vectors->values.items[row * vectors->size];
}

void vectors_describe(Record *record, const Vectors *vectors) {
    tensor_describe(record, "vectors", vectors->values.items, vectors->words.list.count,
                    vectors->size);
    record_set_text(record, "kind", "vectors");
    record_set(record, "words", value_texts(record, &vectors->words.list));
}

void vectors_read(Vectors *vectors, Record *record) {
    const msgpack_object_array *words =
        &record_need(record, "words", MSGPACK_OBJECT_ARRAY)->via.array;
    size_t size = record_need_size(record, "columns");
    if (!size || size > MAX_VECTOR_SIZE || !words->size ||
        record_need(record, "data", MSGPACK_OBJECT_BIN)->via.bin.size !=
            words->size * size * sizeof(float))
        fail_at(record->place, "the vectors are damaged: their shape does not fit their data");
    vectors_free(vectors);
    vectors->size = size;
    for (size_t i = 0; i < words->size; i++) {
        if (names_add(&vectors->words, value_as_text(record, &words->ptr[i], "words")) != i)
            fail_at(record->place, "the vectors have a word twice");
        new_row(vectors);
    }
    tensor_read(record, vectors->values.items, words->size, size);
}

bool vectors_agree(const Vectors *some, const Vectors *others) {
    bool agree = some->size == others->size;
    for (size_t row = 0; agree && row < some->words.list.count; row++) {
        const float *theirs = vector_of(others, some->words.list.items[row]);
        for (size_t i = 0; theirs && i < some->size; i++)
            agree &= fabsf(theirs[i] - some->values.items[row * some->size + i]) < 1e-3F;
    }
    return agree;
}

void vectors_copy(Vectors *to, const Vectors *from) {
    to->size = from->size;
    for (size_t i = 0; i < from->words.list.count; i++) {
        names_add(&to->words, from->words.list.items[i]);
        memcpy(new_row(to), from->values.items + i * from->size, from->size * sizeof(float));
    }
}

void vectors_free(Vectors *vectors) {
    names_free(&vectors->words);
    free(vectors->values.items);
    *vectors = (Vectors){};
}
