// The symbols that each domain's forms use, so that a question is offered only those.
#pragma once

#include "parser/vocabulary.h"

// Starts zeroed.
typedef struct {
    Names names;
    LIST(Names) symbols; // for each domain
    size_t usual;        // for questions of no known domain
} Domains;

void domains_add(Domains *domains, const char *domain, const char *symbol);
void domains_extend(Domains *to, const Domains *from);

// The usual one for null or an unknown name.
size_t domain_number(const Domains *domains, const char *name);

// A domain is offered its own symbols, and the shared ones: used by at least two of the other
// domains, and half of them.
bool *shared_symbols(const Domains *domains, const Vocabulary *vocabulary, Arena *arena);
void offer_own_symbols(const Domains *domains, size_t domain, const Vocabulary *vocabulary,
                       bool *offered);

// As a map from each name to its list, and back from a record's field.
Value domains_value(Record *owner, const Domains *domains);
void domains_read_map(Domains *domains, Record *record, const char *key);

// As the fields `domains` and `domain` of a record, and back.
void domains_describe(Record *record, const Domains *domains);
void domains_read(Domains *domains, Record *record);

void domains_free(Domains *domains);
