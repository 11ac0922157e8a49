// The general tokens, which every domain's forms may use and a sketch keeps.
#pragma once

#include "base/names.h"

// One token on each line, or the token that it must follow and then the token.
void general_load(Names *general, const char *path);

// Which domains use which pieces. Starts zeroed.
typedef struct {
    Names domains;
    LIST(Names) pieces; // for each domain
} TokenUse;

void token_use_add(TokenUse *use, const char *domain, const char *form, Arena *scratch);

// Adds what more than half the domains use.
void general_learn(Names *general, const TokenUse *use);

void token_use_free(TokenUse *use);
