#include "parser/material.h"

#include "stream/example.h"

void material_take(Material *material, Record *record) {
    if (is_example_of(record, TRAIN)) {
        corpus_add(&material->corpus, record);
        endings_learn(&material->endings, record_need_text(record, "question"),
                      material->corpus.items.items[material->corpus.items.count - 1].symbols,
                      &record->arena);
        material->is_anonymised |= record_get(record, "entities") != nullptr;
        material->is_augmented |= record_has(record, "augmented");
    } else if (record_is(record, "vocab")) {
        token_counts_state(&material->counts, record);
    } else if (record_is(record, "vectors")) {
        vectors_read(&material->vectors, record);
    } else if (record_is(record, "lexicon")) {
        lexicon_read(&material->lexicon, record);
    } else if (record_is(record, "relevance")) {
        relevance_read(&material->relevance, record);
    }
}

void material_free(Material *material) {
    corpus_free(&material->corpus);
    corpus_free(&material->sketches);
    packing_rules_free(&material->packing_rules);
    domains_free(&material->relevance.keywords);
    token_counts_free(&material->counts);
    vectors_free(&material->vectors);
    lexicon_free(&material->lexicon);
}
