#include "parser/inspection.h"

#include <math.h>

#include "parser/pass.h"
#include "text/sql_names.h"

Attention attention_of(const Model *model, Tape *tape, const Example *example) {
    size_t *targets;
    Pass pass = pass_start(model, model->members.items, tape);
    pass_follow(&pass, tape, example, 1, &targets);
    return (Attention){.weights = pass.attention.numbers->values,
                       .relevance_weights =
                           example->focus ? pass.focused.numbers->values : nullptr};
}

Matrix *pooled_states(const Model *model, Tape *tape, const Example *questions, size_t count) {
    Pass pass = pass_start(model, model->members.items, tape);
    pass_read(&pass, tape, questions, count);
    Term *terms = tape_terms(tape, pass.memory->rows);
    for (size_t i = 0, row = 0; i < count; i++)
        for (; row < pass.positions.starts[i + 1]; row++)
            terms[row] = (Term){i, row, 1 / (float)questions[i].positions};
    return weighted_sums(tape, pass.memory, count, terms, pass.memory->rows);
}

static Value rows_value(Record *owner, const float *weights, size_t rows, size_t columns) {
    Value all = value_array(owner, rows);
    for (size_t r = 0; r < rows; r++) {
        Value row = all.via.array.ptr[r] = value_array(owner, columns);
        for (size_t c = 0; c < columns; c++)
            row.via.array.ptr[c] = value_number(round(1e4 * *weights++) / 1e4);
    }
    return all;
}

Value attention_value(Record *owner, Attention attention) {
    size_t rows = attention.symbols.count, columns = attention.words.count + 2;
    Value words = value_array(owner, columns), symbols = value_array(owner, rows);
    for (size_t i = 0; i < columns; i++)
        words.via.array.ptr[i] =
            value_text_view(i && i + 1 < columns ? attention.words.items[i - 1] : "");
    for (size_t i = 0; i < rows; i++) {
        char *symbol = arena_copy(&owner->arena, attention.symbols.items[i]);
        for (char *tab = symbol; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        unmask_names(symbol);
        symbols.via.array.ptr[i] = value_text_view(symbol);
    }
    Value map = value_map(owner, 4);
    value_map_add(&map, "words", words);
    value_map_add(&map, "symbols", symbols);
    value_map_add(&map, "weights", rows_value(owner, attention.weights, rows, columns));
    if (attention.relevance_weights)
        value_map_add(&map, "relevance_weights",
                      rows_value(owner, attention.relevance_weights, rows, columns));
    return map;
}
