#include "unit.h"

#include "eval/metrics.h"
#include "eval/statistics.h"
#include "form/spacing.h"
#include "form/template.h"
#include "text/form_tokens.h"
#include "text/numbers.h"

static Arena arena;

static const char *cut(void split(Arena *, const char *, TextList *), const char *text) {
    TextList tokens = {};
    Buffer joined = {};
    split(&arena, text, &tokens);
    for (size_t i = 0; i < tokens.count; i++)
        buffer_format(&joined, "%s%s", i ? "|" : "", tokens.items[i]);
    free(tokens.items);
    return buffer_finish(&joined, &arena);
}

TEST(forms_are_cut_at_punctuation_but_not_in_strings) {
    assert_string_equal(cut(form_tokens, "a(b('new  york'),c)"), "a|(|b|(|'new  york'|)|,|c|)");
    assert_string_equal(cut(form_tokens, "x.y>=1.5 AND n='it''s (a)';"),
                        "x.y|>=|1.5|AND|n|=|'it''s (a)'|;");
    assert_string_equal(cut(form_tokens, "( time o'clock $0 loc:t ' )"),
                        "(|time|o'clock|$0|loc:t|'|)");
    assert_string_equal(cut(form_pieces, "LIKE \"%web tech%\" ''"), "LIKE|\"%|web|tech| %\"|'| '");
}

TEST(a_string_can_have_a_prefix) {
    assert_string_equal(cut(form_tokens, "N'a b' N'(c) d' -am'e f' '%'||'g h' ~/\"i j\""),
                        "N|'a b'|N|'(c) d'|-am|'e f'|'%'||||'g h'|~/|\"i j\"");
    assert_string_equal(cut(form_tokens, "f'(x) + b' + g' N'Djamena"),
                        "f'|(|x|)|+|b'|+|g'|N'Djamena");
}

TEST(questions_are_folded) {
    assert_string_equal(cut(split_words, "!Size != 4!"), "size|!=|4");
    assert_string_equal(cut(split_words, "What’s  the (capital) of\u00a0TEXAS ?"),
                        "what's|the|capital|of|texas");
    assert_string_equal(cut(split_words, "¿Do\u0301nde?"), "dónde");
    assert_string_equal(cut(split_words, " ?! "), "");
}

TEST(single_quotes_go_only_in_pairs) {
    assert_string_equal(cut(split_words, "in 'Lyon', ('Joe's Diner') or ‘Le Mans’?"),
                        "in|lyon|joe's|diner|or|le|mans");
    assert_string_equal(cut(split_words, "the kids' songs i 'd like"), "the|kids'|songs|i|'d|like");
    assert_string_equal(cut(split_words, "f('x') rock 'n' roll"), "f('x'|rock|'n'|roll");
}

TEST(a_number_is_plain_without_its_marks) {
    static const char *const cases[][2] = {{"$1,299.50", "1299.50"},
                                           {"#12", "12"},
                                           {"15%", "15"},
                                           {"−4", "-4"},
                                           {"-€20", "-20"},
                                           {"1,000,000", "1000000"},
                                           {"5k", "5k"},
                                           {"12,5", "12,5"},
                                           {"0,125", "0,125"},
                                           {"1,2345", "1,2345"},
                                           {"$", "$"},
                                           {"1.2.3", "1.2.3"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_string_equal(plain_number(&arena, cases[i][0]), cases[i][1]);
}

TEST(a_backslash_keeps_only_a_double_quote_in_its_string) {
    assert_string_equal(cut(form_tokens, "[\"x\\\" (y\", \"z\\\\\", 'C:\\', 'd']"),
                        "[|\"x\\\" (y\"|,|\"z\\\\\"|,|'C:\\'|,|'d'|]");
}

static const char *respelt(const char *learned, const char *form) {
    Spacing spacing = {};
    TextList pieces = {};
    Buffer text = {};
    spacing_learn(&spacing, learned, &arena);
    form_pieces(&arena, form, &pieces);
    spacing_join(&spacing, &pieces, &text);
    spacing_free(&spacing);
    free(pieces.items);
    return buffer_finish(&text, &arena);
}

TEST(spacing_gives_back_the_users_spelling) {
    static const char *const forms[] = {
        "answer(city(loc_2(stateid('new york'))))",
        "f(a, g(b, c))",
        "( lambda $0 ( river $0 ) )",
        "SELECT MAX( a ) FROM t WHERE b IN ( SELECT 1 ) AND c LIKE \"%x , y%\" ;",
        "_stateid ( ' new york ' )",
        "<s> %s @1 # <unk>"};
    for (size_t i = 0; i < LENGTH(forms); i++)
        assert_string_equal(respelt(forms[i], forms[i]), forms[i]);
    assert_string_equal(respelt("f(a, g('x'))", "h ( b , k ( 'y z' ) )"), "h(b, k('y z'))");
    assert_string_equal(respelt("a < 1 AND b > 2 AND c > 3 <http://x/y>", "d > 4 <http://z>"),
                        "d > 4 <http://z>");
}

TEST(metrics_forgive_what_they_should_and_no_more) {
    static const struct {
        const char *gold, *prediction, *verdicts; // exact, tree, renamed, well formed
    } cases[] = {
        {"f(a, b)", "f ( a,b )", "1111"},
        {"f('a b')", "f('a  b')", "0001"},
        {"( and ( a ) ( or b c ) )", "( and ( or c b ) ( a ) )", "0111"},
        {"( minus a b )", "( minus b a )", "0001"},
        {"( and a a b )", "( and a b b )", "0001"},
        {"( a ( b ) )", "( a ( b", "0110"},
        {"( a ( b ) )", "( a ( b ) ) )", "0110"},
        {"( a ( b ) c )", "( a ( b c ) )", "0001"},
        {"and(a, b(c))", "and(b(c), a)", "0111"},
        {"( lambda $0 ( and ( a $0 ) ( exists $1 ( b $0 $1 ) ) ) )",
         "( lambda $1 ( and ( exists $0 ( b $1 $0 ) ) ( a $1 ) ) )", "0011"},
        {"( lambda $0 ( exists $1 ( b $0 $1 ) ) )", "( lambda $0 ( exists $1 ( b $1 $0 ) ) )",
         "0001"},
        {"( price $5 )", "( price $6 )", "0001"},
        {"answer(A,(city(A),loc(A,B),state(B)))", "answer(B,(city(B),loc(B,C),state(C)))", "0011"},
        {"SELECT a FROM t WHERE x = 1 AND y = 2 ;", "SELECT a FROM t WHERE y = 2 AND x = 1 ;",
         "0111"},
        {"SELECT a FROM t WHERE x AND y OR z", "SELECT a FROM t WHERE x AND z OR y", "0001"},
        {"SELECT a FROM t WHERE x BETWEEN 1 AND 2 AND y BETWEEN 3 AND 4",
         "SELECT a FROM t WHERE x BETWEEN 1 AND 4 AND y BETWEEN 3 AND 2", "0001"},
        {"SELECT T1.a FROM t AS T1", "SELECT u.a FROM t AS u", "0011"},
        {"SELECT CAST( a AS INT ) FROM t", "SELECT CAST( a AS TEXT ) FROM t", "0001"},
        {"SELECT max(a) AS a FROM t", "SELECT max(b) AS b FROM t", "0001"},
        {"f('a')", "f('a)", "0000"},
        {"a", "", "0000"},
        {"a", nullptr, "0000"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Verdict verdict = judge(cases[i].gold, cases[i].prediction, &arena);
        char got[METRICS + 1] = "";
        for (Metric metric = EXACT; metric < EXECUTION; metric++)
            got[metric] = verdict.right[metric] ? '1' : '0';
        if (strcmp(got, cases[i].verdicts) != 0)
            print_error("for %s\n", cases[i].gold);
        assert_string_equal(got, cases[i].verdicts);
    }
}

TEST(templates_abstract_entities_and_keep_structure) {
    static const struct {
        const char *a, *b;
        bool same;
    } cases[] = {
        {"( capital new york )", "( capital texas )", true},
        {"( capital texas )", "( area texas )", false},
        {"( lambda $0 e ( and ( to $0 boston : ci ) ( flight $0 ) ) )",
         "( lambda $v1 e ( and ( flight $v1 ) ( to $v1 ci0 ) ) )", true},
        {"answer(city(stateid('new york')))", "answer(city(stateid(texas)))", true},
        {"answer(city(all))", "answer(river(all))", false},
        {"( call F.get en.dish.pie ( number 2 ) )", "( call F.get en.dish.stew ( number 3 ) )",
         true},
        {"( call F.get en.dish ( string meal ) )", "( call F.get en.dish ( string time ) )", false},
        {"( call F.get en.dish )", "( call F.get en.meal )", false},
        {"( call get x )", "( call put x )", false},
        {"SELECT a FROM t WHERE b = \"x y\" AND c > 2", "SELECT a FROM t WHERE c > 7 AND b = 'z'",
         true},
        {"SELECT MAX( a ) FROM t", "SELECT MAX( b ) FROM t", false},
        {"SELECT \"a\" FROM \"t\"", "SELECT \"b\" FROM \"t\"", false},
        {"SELECT \"x\".\"a\" FROM \"t\" AS \"x\"", "SELECT y.\"a\" FROM \"t\" AS y", true},
        {"SELECT T1.a FROM t T1 WHERE T1.b = 2;", "select c.A from T c where c.b = 3", true},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const char *a = form_template(&arena, cases[i].a), *b = form_template(&arena, cases[i].b);
        if (cases[i].same)
            assert_string_equal(a, b);
        else
            assert_string_not_equal(a, b);
    }
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

TEST(the_bootstrap_interval_is_what_resampling_gives) {
    enum { RESAMPLES = 20000, TOTAL = 200, CORRECT = 150 };
    static int counts[RESAMPLES];
    Random random = {1};
    for (size_t i = 0; i < RESAMPLES * TOTAL; i++)
        counts[i / TOTAL] += random_below(&random, TOTAL) < CORRECT;
    qsort(counts, RESAMPLES, sizeof *counts, ascending);
    int low = counts[RESAMPLES / 40], high = counts[RESAMPLES - RESAMPLES / 40];
    Interval interval = bootstrap_interval(CORRECT, TOTAL);
    assert_true(fabs(interval.low * (double)TOTAL - low) < 1.1);
    assert_true(fabs(interval.high * (double)TOTAL - high) < 1.1);
}

TEST(the_paired_test_is_the_exact_sign_test) {
    assert_near(paired_p_value(9, 1), 2 * 11 / 1024.0, 1e-12);
    assert_near(paired_p_value(0, 5), 2 / 32.0, 1e-12);
    assert_near(paired_p_value(0, 0), 1, 1e-12);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forms_are_cut_at_punctuation_but_not_in_strings),
        cmocka_unit_test(a_string_can_have_a_prefix),
        cmocka_unit_test(questions_are_folded),
        cmocka_unit_test(single_quotes_go_only_in_pairs),
        cmocka_unit_test(a_number_is_plain_without_its_marks),
        cmocka_unit_test(a_backslash_keeps_only_a_double_quote_in_its_string),
        cmocka_unit_test(spacing_gives_back_the_users_spelling),
        cmocka_unit_test(metrics_forgive_what_they_should_and_no_more),
        cmocka_unit_test(templates_abstract_entities_and_keep_structure),
        cmocka_unit_test(the_bootstrap_interval_is_what_resampling_gives),
        cmocka_unit_test(the_paired_test_is_the_exact_sign_test),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
