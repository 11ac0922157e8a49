// A query's template: what is left when entities and literals are abstracted, variables are
// renamed, and the order under `and` and `or` is ignored.
#pragma once

#include "base/names.h"
#include "stream/record.h"

[[gnu::returns_nonnull]] const char *form_template(Arena *arena, const char *form);

// From the example's own `template` and `variables` if it has them, or else from its form.
[[gnu::returns_nonnull]] const char *example_template(Record *example);

// Sets `template_seen` on an example that has a form. Ignores other records.
void mark_template_seen(Record *record, const Names *training_templates);
