// SQL's quoted names as single pieces; see sql_names.h.
#pragma once

#include "link/corpus.h"

// One that its questions always spell stays in pieces, so that a new one can be copied there.
void mask_quoted_names(Corpus *corpus);
