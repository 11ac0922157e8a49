#include <math.h>

#include "eval/clusters.h"
#include "eval/projection.h"
#include "stream/json.h"
#include "stream/reader.h"
#include "stream/score.h"
#include "stream/spool.h"

static const char *label_field, *vector_field;
static bool projects;
static Clusters clusters;
static LIST(float) all_vectors;

static Option options[] = {
    {"by", "FIELD", "the label of each vector's cluster", .text = &label_field,
     .fallback = "domain"},
    {"field", "FIELD", "the vector: a list of numbers", .text = &vector_field,
     .fallback = "vector"},
    {"project", nullptr,
     "also add each vector's `point` on the two principal axes, for `report --plot points`; this "
     "holds the stream in memory",
     .flag = &projects},
    {},
};

static Command command = {
    .name = "cluster-ch",
    .summary = "measure how well vectors cluster by a label",
    .operands = "[STREAM...]",
    .description =
        "The Calinski-Harabasz index of n vectors in k clusters is the dispersion between the "
        "clusters over k - 1, divided by that within them over n - k. Higher is further apart. "
        "Examples without a vector are left out.",
    .reads = "a stream whose examples have vectors, from `encode` for instance",
    .writes = "the same stream, and a `score` record with the metric `ch`",
    .example = "encode --model damp.model all.stream | cluster-ch | report",
    .options = options,
};

static bool has_vector(const Record *record) {
    return record_is(record, "example") && record_get(record, vector_field);
}

static void take_vector(Record *example) {
    const msgpack_object_array *list =
        &record_need(example, vector_field, MSGPACK_OBJECT_ARRAY)->via.array;
    if (!clusters.size)
        clusters.size = list->size;
    if (!list->size)
        fail_at(example->place, "the vector is empty");
    if (list->size != clusters.size)
        fail_at(example->place, "the vector has %u number%s, and those before it had %zu",
                list->size, plural(list->size), clusters.size);
    if (!record_get(example, label_field))
        fail_at(example->place, "'%s' is missing, which --by needs", label_field);
    double *vector = arena_allocate(&example->arena, list->size, sizeof *vector);
    for (size_t i = 0; i < list->size; i++) {
        if (!isfinite(vector[i] = value_as_number(example, &list->ptr[i], vector_field)))
            fail_at(example->place, "the vector has a number that is not finite");
        if (projects)
            PUSH(&all_vectors, (float)vector[i]);
    }
    clusters_add(&clusters, record_format(example, label_field), vector);
}

static void put_projected(Spool *held, Writer *writer) {
    float *points = allocate(2 * clusters.total, sizeof *points);
    project(points, all_vectors.items, clusters.total, clusters.size);
    for (size_t i = 0; i < 2 * clusters.total; i++)
        if (!isfinite(points[i]))
            fail("the vectors are too large to project");
    for (size_t i = 0, row = 0; i < spool_count(held); i++) {
        Record *record = spool_get(held, i);
        if (has_vector(record))
            record_set(record, "point", value_floats(record, points + 2 * row++, 2));
        writer_put(writer, record);
    }
    free(points);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    Spool held = {};
    Reader *reader = reader_open(&command.files);
    Writer *writer = writer_open_stdout();
    for (Record *record; (record = reader_next(reader));) {
        if (has_vector(record))
            take_vector(record);
        if (projects)
            spool_add(&held, record);
        else
            writer_put(writer, record);
    }
    reader_close(reader);
    if (!clusters.total)
        fail("no example has a `%s`; `encode` adds one", vector_field);

    Record score = {};
    score_describe(&score, "ch", calinski_harabasz(&clusters));
    if (projects)
        put_projected(&held, writer);
    writer_put(writer, &score);
    writer_finish(writer, &command);
    record_free(&score);
    spool_free(&held);
    clusters_free(&clusters);
}
