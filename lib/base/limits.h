// Input past these limits is refused. docs/streams.md lists them for users.
#pragma once

enum {
    MAX_RECORD_BYTES = 256 << 20,
    MAX_RECORD_VALUES = 8 << 20,
    MAX_LINE_BYTES = 1 << 20,
    MAX_JSON_LINE_BYTES = 2 * MAX_RECORD_BYTES,
    MAX_QUESTION_TOKENS = 1000,
    MAX_PHRASE_WORDS = 50,
    MAX_FORM_TOKENS = 4000,
    MAX_FORM_DEPTH = 200,
    MAX_BEAM = 100,
    MAX_MODEL_VALUES = 1000000000,
    MAX_VECTOR_SIZE = 4096,
    MAX_TENSOR_VALUES = 60000000,
};
