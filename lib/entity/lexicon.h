// What finds entities in a raw question: phrases, and patterns for numbers, times and dates.
#pragma once

#include "base/names.h"
#include "stream/record.h"
#include "text/regex.h"

typedef struct {
    const char *phrase; // as questions have it; for a rule, the pattern
    const char *symbol; // as forms have it; for a rule, the replacement
    const char *type;
} Entry;

// An entity in one question.
typedef struct {
    Span span;
    const char *symbol, *type;
    bool chosen_by_form; // the question alone would have given another meaning
} Mention;

typedef LIST(Mention) Mentions;

// Starts zeroed.
typedef struct {
    LIST(Entry) entries, rules;
    LIST(Regex *) regexes;
    Names prefixes;  // the first words of every phrase, as the parser sees them
    SizeList firsts; // for each prefix, its first entry or NO_NAME
    // A phrase's later entries go by its number and the first name in their symbol.
    Names homonyms;
    LIST(SizeList) meanings; // for each of those, the entries
    Arena arena;
} Lexicon;

// These copy the texts. Of two entries with one phrase, the earlier is preferred.
void lexicon_add(Lexicon *lexicon, Entry entry, Place place);
void lexicon_add_rule(Lexicon *lexicon, Entry rule, Place place);

// Replaces the list with mentions that do not overlap, in order; the longest match wins. `form` may
// be null. Otherwise, of a phrase's meanings, one that the form has is preferred.
void lexicon_find(const Lexicon *lexicon, const char *question, const char *form, Place place,
                  Arena *arena, Mentions *mentions);

// As the fields `entries` and `rules` of a record, and back. Reading adds to the lexicon.
void lexicon_describe(Record *record, const Lexicon *lexicon);
void lexicon_read(Lexicon *lexicon, Record *record);

void lexicon_extend(Lexicon *to, const Lexicon *from);

// The same lexicon with matchers of its own, for another thread. It must not be changed.
Lexicon lexicon_borrow(const Lexicon *lexicon);
void lexicon_return(Lexicon *borrowed);

bool lexicon_is_empty(const Lexicon *lexicon);
void lexicon_free(Lexicon *lexicon);

// Where the form has this symbol as a whole argument, at or after `from`; null if it has not.
const char *find_symbol(const char *form, const char *from, const char *symbol);
