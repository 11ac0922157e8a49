// A stage that drops the training examples whose questions are longer than 60 bytes.
#include <sempipe.h>
#include <string.h>

static bool is(sempipe_stage *stage, const char *field, const char *wanted) {
    const char *text = sempipe_get(stage, field);
    return text && strcmp(text, wanted) == 0;
}

int main(void) {
    sempipe_stage *stage = sempipe_stage_open("short_only", "-", stdout);
    while (sempipe_next(stage)) {
        const char *question = sempipe_get(stage, "question");
        if (question && is(stage, "split", "train") && strlen(question) > 60)
            sempipe_drop(stage);
        else if (question)
            sempipe_set_number(stage, "bytes", (double)strlen(question));
    }
    sempipe_error error;
    if (sempipe_stage_close(stage, &error))
        return 0;
    fprintf(stderr, "short_only: %s\n", error.message);
    return 1;
}
