// Loading a model, and parsing with whatever loads. Checksums would stop nearly every change, so
// the input is just `model` records: they get their checksums here, and tensors that fit.
#include "fuzz.h"

#include "parser/parser.h"
#include "parser/storage.h"
#include "stream/tensor.h"

enum { MOST_SIZE = 12, MOST_BEAM = 8 };

static Reader *reader;
static ModelReader found;
static Parser *parser;

// Large networks are allowed, but would only be slow.
static void shrink(Record *model) {
    const Value *settings = record_need(model, "settings", MSGPACK_OBJECT_MAP);
    Settings wanted = settings_read(model, settings);
    if (wanted.embedding > MOST_SIZE || wanted.hidden > MOST_SIZE || wanted.ensemble > 2 ||
        record_need_size(model, "longest_form") > 40)
        fail("too large");
}

static void fill_weights() {
    Model *model = found.model;
    model_randomise(model, 1);
    found.tensors_read = model->members.count * model->members.items->weights.list.count;
}

static void load_and_parse(void *) {
    for (Record *record; (record = reader_next(reader));) {
        if (record_is(record, "model")) {
            shrink(record);
            record_set(record, "checksum", checksum_value(record, model_hash(record)));
        }
        if (model_reader_take(&found, record) && found.model->members.count &&
            !model_reader_is_complete(&found))
            fill_weights();
    }
    if (!model_reader_finish(&found))
        return;
    model_pack(found.model);
    parser =
        parser_new(found.model, (ParserOptions){min_size(found.model->settings.beam, MOST_BEAM),
                                                .with_attention = true});
    Question questions[] = {{.text = "List $2 'St. Purple' a_% plants in Ohio's clay"},
                            {.text = ""}};
    parser_answer(parser, questions, LENGTH(questions));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reader = reader_open_file(input_of(data, size).path);
    found = (ModelReader){};
    parser = nullptr;
    survives(load_and_parse, nullptr);
    parser_free(parser);
    model_free(found.model);
    reader_close(reader);
    return 0;
}
