#include "stream/example.h"

#include <string.h>

bool is_example_of(Record *record, const char *split) {
    if (!record_is(record, "example"))
        return false;
    const char *own = record_need_text(record, "split");
    if (strcmp(own, "train") != 0 && strcmp(own, "dev") != 0 && strcmp(own, "test") != 0)
        fail_at(record->place, "the split is '%s', but must be train, dev or test", own);
    return strcmp(own, split) == 0;
}

void fail_without_training_examples(void) {
    fail("the training set is empty: no example in the stream has the split `train`");
}
