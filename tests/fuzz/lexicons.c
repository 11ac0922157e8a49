// Lexicons, entity rules, lists of general tokens and packing rules.
#include "fuzz.h"

#include "entity/lexicon_file.h"
#include "entity/markers.h"
#include "form/general.h"
#include "link/packing_rules.h"

static Lexicon lexicon;
static Mentions mentions;
static Entities entities;
static Names general;
static PackingRules rules;
static Arena arena;

static void use_lexicon() {
    static const char question[] = "flights from new york to boston at 5 pm on may 3",
                      form[] = "( from new_york:ci ( to boston:ci ) 1700:ti )";
    arena_reset(&arena);
    lexicon_find(&lexicon, question, form, (Place){.source = "question"}, &arena, &mentions);
    const char *marked = mark_question(&entities, &mentions, question, form, &arena);
    restore_question(&entities, marked, &arena);
    restore_form(&entities, mark_form(&entities, form, &arena), &arena);
}

static void load(void *context) {
    const Input *input = context;
    const char *path = as_standard_input(*input);
    switch (input->size % 4) {
    case 0:
        lexicon_load(&lexicon, path);
        break;
    case 1:
        lexicon_load_rules(&lexicon, path);
        break;
    case 2:
        general_load(&general, path);
        break;
    default:
        packing_rules_load(&rules, path);
    }
    use_lexicon();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = input_of(data, size);
    survives(load, &input);
    lexicon_free(&lexicon);
    names_free(&general);
    packing_rules_free(&rules);
    rules = (PackingRules){};
    return 0;
}
