// The tokens a model knows: question words, form symbols, and in a fine stage a sketch's symbols.
#pragma once

#include "base/names.h"
#include "stream/record.h"

// The first ids have no spelling, so no token in anyone's data can be taken for them.
enum { TOKEN_START, TOKEN_END, TOKEN_UNKNOWN, RESERVED_TOKENS };

typedef enum { WORDS, SYMBOLS, SKETCHES, SIDES } Side;

// The field that each side's tokens come from.
extern const char *const side_fields[SIDES];

// Starts zeroed.
typedef struct {
    Names sides[SIDES];
} Vocabulary;

size_t vocabulary_size(const Vocabulary *vocabulary, Side side);
size_t vocabulary_id(const Vocabulary *vocabulary, Side side, const char *token);
const char *vocabulary_token(const Vocabulary *vocabulary, Side side, size_t id);

// Adds the tokens that `to` lacks, after its own. Returns how many.
size_t vocabulary_extend(Vocabulary *to, const Vocabulary *from, Side side);

void vocabulary_free(Vocabulary *vocabulary);

// Learns a stream's vocabulary. Starts zeroed.
typedef struct {
    Vocabulary seen;
    SizeList word_counts;
    Vocabulary stated; // by `vocab` records
    bool is_stated[SIDES];
} TokenCounts;

// Takes a folded word, or a symbol, of a training example.
void token_counts_add(TokenCounts *counts, Side side, const char *token);

// Takes a `vocab` record.
void token_counts_state(TokenCounts *counts, Record *record);

// The stated vocabulary; failing that, every symbol and the words seen `min_count` times.
// Fails if the stream had neither training examples nor `vocab` records.
Vocabulary token_counts_vocabulary(const TokenCounts *counts, size_t min_count);

void token_counts_free(TokenCounts *counts);

// Makes a `vocab` record.
void vocabulary_describe(Record *record, const Vocabulary *vocabulary, Side side);
