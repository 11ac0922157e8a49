#include "parser/answering.h"

#include <math.h>
#include <sys/stat.h>

#include "base/files.h"
#include "stream/json.h"
#include "text/lines.h"

static void add_question(Answering *answering, Question question) {
    Arena *texts = &answering->texts;
    if (!answering->waiting)
        arena_reset(texts);
    question.text = arena_copy(texts, question.text);
    if (answering->domain)
        question.domain = answering->domain;
    else if (question.domain)
        question.domain = arena_copy(texts, question.domain);
    answering->questions[answering->waiting++] = question;
}

static double rounded(double confidence) {
    return round(confidence * 1e6) / 1e6;
}

static bool is_declined(const Answering *answering, Answer answer) {
    return rounded(answer.confidence) < answering->min_confidence;
}

static void print_answers(Answering *answering) {
    const Answers *all = parser_answer(answering->parser, answering->questions, answering->waiting);
    for (size_t i = 0; i < answering->waiting; i++) {
        const Answer *answers = all[i].items;
        if (answers->truncated)
            note_at(answering->questions[i].place, "the form did not end, and is truncated");
        if (!answering->alternatives && !is_declined(answering, *answers))
            fputs(answers->form, stdout);
        for (size_t k = 0; k < min_size(answering->alternatives, all[i].count); k++)
            if (*answers[k].form && !is_declined(answering, answers[k]))
                printf("%s%s\t%.6f", k ? "\t" : "", answers[k].form, answers[k].confidence);
        putchar('\n');
    }
    output_flush(stdout, "standard output");
    answering->waiting = 0;
}

void answer_lines(Answering *answering, const char *path) {
    Lines lines = lines_open(path);
    struct stat status;
    bool all_there = fstat(fileno(lines.file), &status) == 0 && S_ISREG(status.st_mode);
    for (const char *line; (line = lines_next(&lines));) {
        add_question(answering, (Question){.text = line, .place = lines.place});
        if (!all_there || answering->waiting == ANSWERING_BATCH)
            print_answers(answering);
    }
    print_answers(answering);
    lines_close(&lines);
}

static void set_prediction(const Answering *answering, Record *example, Answers answers) {
    static const char *const stale[] = {"truncated", "declined", "alternatives"};
    for (size_t i = 0; i < LENGTH(stale); i++)
        record_remove(example, stale[i]);
    Answer best = answers.items[0];
    record_set(example, "prediction",
               value_text_view(is_declined(answering, best) ? "" : best.form));
    record_set(example, "confidence", value_number(rounded(best.confidence)));
    if (is_declined(answering, best))
        record_set(example, "declined", value_bool(true));
    if (best.truncated)
        record_set(example, "truncated", value_bool(true));
    Value list = value_array(example, min_size(answering->alternatives, answers.count));
    for (size_t i = 0; i < list.via.array.size; i++) {
        Value *item = &list.via.array.ptr[i];
        *item = value_map(example, 2);
        value_map_add(item, "form", value_text_view(answers.items[i].form));
        value_map_add(item, "confidence", value_number(rounded(answers.items[i].confidence)));
    }
    if (answering->alternatives)
        record_set(example, "alternatives", list);
}

static void put_answered(Answering *answering, Spool *held, size_t first, size_t last,
                         Writer *writer) {
    const Answers *answers =
        parser_answer(answering->parser, answering->questions, answering->waiting);
    for (size_t i = first; i < last; i++) {
        Record *record = spool_get(held, i);
        if (is_example_of(record, answering->split))
            set_prediction(answering, record, *answers++);
        writer_put(writer, record);
    }
    answering->waiting = 0;
}

void answer_records(Answering *answering, Spool *held, Writer *writer) {
    for (size_t i = 0, first = 0; i < spool_count(held); i++) {
        Record *record = spool_get(held, i);
        if (is_example_of(record, answering->split))
            add_question(answering, (Question){record_need_text(record, "question"),
                                               record_format(record, "domain"), record->place,
                                               record_get(record, "entities") != NULL});
        if (answering->waiting == ANSWERING_BATCH || i + 1 == spool_count(held)) {
            put_answered(answering, held, first, i + 1, writer);
            first = i + 1;
        }
    }
    spool_clear(held);
}
