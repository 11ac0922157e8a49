#include "eval/rival.h"

#include "base/names.h"
#include "stream/reader.h"

typedef struct Prediction {
    const char *text;
    struct Prediction *next; // for an equal example
} Prediction;

typedef struct {
    Prediction *first, *last;
} Queue;

struct Rival {
    const char *path;
    Names keys;
    LIST(Queue) queues;
    size_t left;
    bool is_oracle;
};

static const char *key_of(Record *example) {
    static const char *fields[] = {"question", "form"};
    return example_key(example, &(TextList){fields, LENGTH(fields), 0});
}

static void add(Rival *rival, Record *example) {
    Arena *arena = &rival->keys.arena;
    const char *text = record_text(example, "prediction");
    Prediction *prediction = arena_zeroed(arena, 1, sizeof *prediction);
    prediction->text = text ? arena_copy(arena, text) : nullptr;
    size_t number = names_add(&rival->keys, key_of(example));
    if (number == rival->queues.count)
        PUSH(&rival->queues, (Queue){});
    Queue *queue = &rival->queues.items[number];
    *(queue->last ? &queue->last->next : &queue->first) = prediction;
    queue->last = prediction;
    rival->left++;
    rival->is_oracle |= is_oracle_example(example);
}

Rival *rival_load(const char *path, Split split) {
    Rival *rival = allocate(1, sizeof *rival);
    rival->path = path;
    Reader *reader = reader_open_file(path);
    for (Record *record; (record = reader_next(reader));)
        if (is_example_of(record, split))
            add(rival, record);
    reader_close(reader);
    return rival;
}

const char *rival_take(Rival *rival, Record *example) {
    size_t number = names_find(&rival->keys, key_of(example));
    const Prediction *prediction = number == NO_NAME ? nullptr : rival->queues.items[number].first;
    if (!prediction)
        fail_at(example->place, "%s lacks this example; a paired test needs the same ones in both",
                rival->path);
    rival->queues.items[number].first = prediction->next;
    rival->left--;
    return prediction->text;
}

bool rival_is_oracle(const Rival *rival) {
    return rival->is_oracle;
}

void rival_finish(Rival *rival) {
    if (rival->left)
        fail("%s has %zu more example%s; a paired test needs the same ones in both", rival->path,
             rival->left, plural(rival->left));
    names_free(&rival->keys);
    free(rival->queues.items);
    free(rival);
}
