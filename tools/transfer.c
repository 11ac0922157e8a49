#include "parser/transfer.h"
#include "parser/storage.h"
#include "parser/untrained.h"
#include "stream/reader.h"

static const char *source_path;
static TextList parts;
static bool shared_tokens, quiet;
static size_t seed;

static Option options[] = {
    {"from", "MODEL", "the source model (required)", .text = &source_path, .is_path = true},
    {"copy", "PARTS", "what to copy", .list = &parts, .commas = true,
     .choices = FIXED_PARTS "|" TOKEN_PARTS, .fallback = "encoder,decoder,attention"},
    {"shared-tokens", nullptr, "also copy words, symbols and output", .flag = &shared_tokens},
    {"seed", "N", "for the weights that start afresh", .integer = &seed, .max = UINT32_MAX,
     .fallback = "1"},
    {"quiet", nullptr, "do not say what was copied", .flag = &quiet},
    {},
};

static Command command = {
    .name = "transfer",
    .summary = "make a starting model for this stream from another domain's model",
    .operands = "[STREAM...]",
    .description =
        "The new model has the source's settings and this stream's vocabulary. The default copies "
        "both LSTMs and the attention layer, as Kennardi et al. 2019 do. The embeddings (words, "
        "symbols) and the output layer have a row for each token: of these, the tokens that both "
        "vocabularies share are copied. Everything else starts afresh.",
    .reads = "a stream with training examples",
    .writes = "the same stream, and a model for train to start from",
    .example = "ingest geo.tsv | transfer --from atis.model | train --save geo.model > /dev/null",
    .options = options,
};

static void copy_parts(Model *model, const Model *source) {
    char all_parts[] = FIXED_PARTS "|" TOKEN_PARTS, *rest = all_parts;
    Buffer fresh = {};
    for (const char *part; (part = strsep(&rest, "|"));) {
        bool by_token = strstr(TOKEN_PARTS, part) != nullptr;
        if (!text_list_has(&parts, part) && !(by_token && shared_tokens)) {
            buffer_format(&fresh, "%s%s", fresh.length ? ", " : "", part);
            continue;
        }
        Copied copied = transfer_part(model, source, part);
        if (!copied.weights) // linking ties the output layer to the symbols
            continue;
        if (!quiet && by_token)
            note("copied %s: %zu of %zu tokens", part, copied.shared, copied.tokens);
        else if (!quiet)
            note("copied %s: %zu weights", part, copied.weights);
    }
    if (!quiet && fresh.length)
        note("started afresh: %s", fresh.text);
    buffer_free(&fresh);
}

int main(int argc, char **argv) {
    command_parse(&command, argc, argv);
    if (!source_path)
        fail_usage("--from MODEL is required");
    Spool provenance = {};
    Model *source = model_load(source_path, &provenance);
    Writer *writer = writer_open_stdout();
    spool_write(&provenance, writer);

    Reader *reader = reader_open(&command.files);
    Material material = {};
    for (Record *record; (record = reader_next(reader));) {
        if (record_is(record, "model"))
            fail_at(record->place, "the stream already holds a model");
        material_take(&material, record);
        writer_put(writer, record);
    }
    reader_close(reader);

    if (!material.vectors.size)
        vectors_copy(&material.vectors, &source->vectors);
    Model *coarse =
        source->coarse ? model_for(&material, source->coarse->settings, nullptr, seed) : nullptr;
    Model *model = model_for(&material, source->settings, nullptr, seed);
    model->coarse = coarse;
    copy_parts(model, source);
    model_write(model, writer);
    writer_finish(writer, &command);
    model_free(model);
    model_free(source);
    material_free(&material);
    spool_free(&provenance);
}
