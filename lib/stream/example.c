#include "stream/example.h"

#include "stream/json.h"

const char *const split_names[SPLITS] = {"train", "dev", "test"};

Split example_split(Record *example) {
    for (Split split = TRAIN; split < SPLITS; split++)
        if (record_has_text(example, "split", split_names[split]))
            return split;
    fail_at(example->place, "the split is '%s', but must be train, dev or test",
            record_need_text(example, "split"));
}

bool is_example_of(Record *record, Split split) {
    return record_is(record, "example") && example_split(record) == split;
}

bool is_oracle_example(const Record *example) {
    return record_has(example, "oracle") || record_has(example, "gold_sketch");
}

const char *example_key(Record *example, const TextList *fields) {
    Buffer key = {};
    for (size_t i = 0; i < fields->count; i++) {
        value_format(&key, record_get(example, fields->items[i]));
        buffer_add_char(&key, '\t');
    }
    return buffer_finish(&key, &example->arena);
}

void refuse_if_learned(const Record *record) {
    if (record_is(record, "vocab") || record_is(record, "relevance") ||
        record_is(record, "model") || record_has(record, "augmented") ||
        (record_is(record, "lexicon") && record_has(record, "learned")))
        fail_at(record->place,
                "this comes from training examples that may now become test ones; run %s first",
                tool_name());
}

void fail_without_examples(Split split) {
    fail("the %s set is empty: no example in the stream has the split `%s`",
         split == TRAIN ? "training" : split_names[split], split_names[split]);
}
