#include "unit.h"

#include "base/buffer.h"
#include "form/sql_sweeps.h"
#include "link/schema.h"
#include "text/form_tokens.h"
#include "text/sql_names.h"

static Arena arena;

// The counts of flaws, and then the conditions.
static const char *reading_of(const char *query, bool is_whole) {
    Tree tree = tree_parse(&arena, query);
    SqlReading reading = sql_read(&tree, is_whole);
    Buffer text = {};
    for (SqlFlaw flaw = 0; flaw < SQL_FLAWS; flaw++)
        buffer_format(&text, "%zu", reading.flaws[flaw]);
    for (size_t i = 0; i < reading.conditions.count; i++)
        buffer_format(&text, " %s=%s", reading.conditions.items[i].column,
                      reading.conditions.items[i].value);
    free(reading.conditions.items);
    return buffer_finish(&text, &arena);
}

TEST(aliases_stand_for_their_tables) {
    assert_string_equal(reading_of("select t.a from town t join farm AS f on f.id = t.id "
                                   "where f.crop like '%rye%' and T.name = 'Ely' and b = 1.5",
                                   true),
                        "0000 farm.crop='%rye%' town.name='Ely'");
    assert_string_equal(reading_of("SELECT town.a FROM main.town WHERE name = 'x.y'", true),
                        "0000 name='x.y'");
    assert_string_equal(reading_of("UPDATE town SET a = 1 WHERE town.b = 'c'", true),
                        "0000 town.b='c'");
}

TEST(a_prefixed_string_is_a_value) {
    assert_string_equal(reading_of("SELECT a FROM t WHERE b = N'Ely'", true), "0000 b='Ely'");
}

TEST(quoted_names_are_checked_like_others) {
    assert_string_equal(reading_of("SELECT \"b\".\"x\" FROM \"a\" WHERE y = 1", true), "1000");
    assert_string_equal(reading_of("SELECT [t].[x y] FROM [a b] AS [t]", true), "0000");
    char *reading = (char *)reading_of("SELECT x FROM `a` t WHERE t.`y (z)` = 'v'", true);
    unmask_names(reading);
    assert_string_equal(reading, "0000 `a`.`y (z)`='v'");
}

// With a # for each byte that is masked.
static const char *masked(const char *query) {
    char *text = arena_copy(&arena, with_masked_names(query, &arena)),
         *shown = arena_copy(&arena, text);
    unmask_names(text);
    assert_string_equal(text, query);
    for (char *byte = shown; *byte; byte++)
        *byte = (char)(is_mask(*byte) ? '#' : *byte);
    return shown;
}

TEST(a_quoted_name_is_told_from_a_value) {
    static const char *const cases[][2] = {
        {"SELECT \"a b\", t.\"c\"+1 FROM `t's` WHERE [d.e] > \"f\" AND g = 'h \"i\" [j]'",
         "SELECT #a#b#, t.#c#+1 FROM #t#s# WHERE #d#e# > \"f\" AND g = 'h \"i\" [j]'"},
        {"SELECT \"a\" FROM t WHERE \"b\" BETWEEN \"c\" AND \"d\" AND \"e\" IN (\"f\", \"g\")",
         "SELECT #a# FROM t WHERE #b# BETWEEN \"c\" AND \"d\" AND #e# IN (\"f\", \"g\")"},
        {"UPDATE \"t\" SET \"a\" = \"b\", \"c\" = 1", "UPDATE #t# SET #a# = \"b\", #c# = 1"},
        {"INSERT INTO \"t\" (\"a\", \"b\") VALUES (\"c\"), (\"d\")",
         "INSERT INTO #t# (#a#, #b#) VALUES (\"c\"), (\"d\")"},
        {"SELECT strftime(\"%Y\", a) FROM t WHERE \"b\" = c AND d = \"e\""},
        {"SELECT a[n], ARRAY[b], [1, 2], ['c'], [d, 'e'] FROM t"},
        {"select [milk]"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_string_equal(masked(cases[i][0]), cases[i][cases[i][1] != nullptr]);
}

TEST(a_table_is_in_scope_only_inside_its_query) {
    assert_string_equal(
        reading_of("SELECT a.x FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.x = a.x)", true),
        "0000");
    assert_string_equal(reading_of("SELECT b.x FROM a WHERE EXISTS (SELECT 1 FROM b)", true),
                        "1000");
    assert_string_equal(reading_of("SELECT d.x FROM (SELECT x FROM a) AS d", true), "0000");
}

TEST(the_start_of_a_query_is_flawed_only_past_mending) {
    assert_string_equal(reading_of("SELECT MAX(a.x)", false), "0000");
    assert_string_equal(reading_of("SELECT MAX(a.x)", true), "1000");
    assert_string_equal(reading_of("SELECT a.x FROM a WHERE y IN (SELECT MAX(b.y))", false),
                        "0000");
    assert_string_equal(reading_of("SELECT a.x FROM b WHERE y = 'v'", false), "1000 y='v'");
    assert_string_equal(reading_of("SELECT (MAX(x))", false), "0000");
    assert_string_equal(reading_of("SELECT AVG(CASE WHEN o.x = 'v')", false), "0000");
}

TEST(a_string_may_follow_an_operator_but_not_a_column) {
    assert_string_equal(
        reading_of("SELECT x||'v', y AT TIME ZONE 'UTC' FROM a ORDER BY x COLLATE \"C\"", true),
        "0000");
    assert_string_equal(reading_of("SELECT x FROM a WHERE y 'v'", true), "0001");
}

TEST(repeated_aliases_and_selected_constants_are_flaws) {
    assert_string_equal(reading_of("SELECT x FROM a AS t WHERE y IN (SELECT y FROM b AS t)", true),
                        "0100");
    assert_string_equal(reading_of("SELECT DISTINCT x FROM a WHERE x = 'v'", true), "0010 x='v'");
    assert_string_equal(reading_of("SELECT x, y FROM a WHERE x = 'v'", true), "0000 x='v'");
    assert_string_equal(reading_of("SELECT x FROM a WHERE x LIKE 'v%'", true), "0000 x='v%'");
}

static const char *sweep_of(const char *query) {
    TextList sweeps = {};
    sql_sweeps(query, &arena, &sweeps);
    const char *first = sweeps.count ? sweeps.items[0] : "";
    free(sweeps.items);
    return first;
}

TEST(a_change_without_a_condition_sweeps_its_table) {
    assert_string_equal(sweep_of("delete from Book"), "delete book");
    assert_string_equal(sweep_of("UPDATE t SET a = (SELECT b FROM u WHERE c = 1)"), "update t");
    assert_string_equal(sweep_of("DELETE FROM t; SELECT a FROM t WHERE b = 1"), "delete t");
    assert_string_equal(sweep_of("WITH u AS (SELECT a FROM t WHERE b = 1) DELETE FROM t"),
                        "delete t");
    assert_string_equal(sweep_of("DELETE"), "delete ");
    assert_string_equal(sweep_of("DELETE FROM t ORDER BY day LIMIT 1"), "");
    assert_string_equal(sweep_of("DELETE l FROM loan l JOIN book b ON b.title = 'Emma'"), "");
    assert_string_equal(sweep_of("SELECT a FROM t FOR UPDATE"), "");
    assert_string_equal(sweep_of("INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET a = 2"),
                        "");
}

static void check_conditions(const char *conditions, bool sweep) {
    for (char *rest = arena_copy(&arena, conditions); rest;) {
        const char *query = arena_join(&arena, "DELETE FROM t WHERE ", strsep(&rest, "\n"));
        assert_string_equal(!*sweep_of(query) == sweep ? query : "", "");
    }
}

TEST(a_condition_that_may_always_hold_is_none) {
    check_conditions(
        "\nid = ID\n(t.id = id)\n7 = 7\nid\na - b\nid IN (id, 4)\na = 1 OR b = b\n"
        "a LIKE '%%%'\na LIKE '%_%'\nlower(a) LIKE lower('%%')\na LIKE '%' || '' || '%'\n"
        "a LIKE '%%' ESCAPE '!'\na GLOB '*'\n[id] = id\n\"t\".\"id\" = `id`\n"
        "id IN (SELECT id FROM u)\nid IN (SELECT id FROM u WHERE a = a)",
        true);
    check_conditions(
        "id = 2;\na - b >= b\na = 1 AND b = b\nt.id = u.id\na = '%'\na LIKE '%x%'\n"
        "a NOT LIKE '%'\nNOT a\na IS NULL\na BETWEEN 1 AND 2\n(a = 1 OR b = 2) AND 1 = 1\n"
        "date(a) = 1\nEXISTS (SELECT 1)\nid IN (SELECT id FROM u WHERE a = 1)\n"
        "\"id\" = 4\n`Full Name` = 'x'\n[t].[Limit] = 4\nstate = \"OR\"\nétat = 'clos'\n"
        "a = 'delete [x'",
        false);
}

TEST(a_sweep_is_named_by_its_table_and_the_shape_of_its_condition) {
    assert_string_equal(sweep_of("DELETE FROM [dbo].[Old Log]"), "delete dbo.old_log");
    assert_string_equal(sweep_of("BEGIN TRANSACTION TRUNCATE TABLE `log`"), "truncate log");
    assert_string_equal(sweep_of("DROP TABLE IF EXISTS \"log\";"), "drop log");
    assert_string_equal(sweep_of("DELETE FROM t WHERE (old OR id = 7);"),
                        "delete t where ( old or id = ? )");
    assert_string_equal(sweep_of("UPDATE t JOIN u ON t.a = u.a SET b = 1 WHERE t.a = a"),
                        "update t where t.a = a");
    assert_string_equal(sweep_of("DELETE FROM t WHERE a IN (\"a\", -6) OR b"),
                        "delete t where a in ( ? , ? ) or b");
    assert_string_equal(sweep_of("UPDATE t SET a = \"b\" WHERE \"item-id\" = 3"), "");
    assert_string_equal(sweep_of("UPDATE box SET top = 5"), "update box");
    assert_string_equal(sweep_of("DELETE t FROM t JOIN u ON id = id"), "delete t");
    assert_string_equal(sweep_of("DELETE TOP (5) FROM t"), "");
    assert_string_equal(sweep_of("SELECT TRUNCATE(a, 2), drop FROM t ORDER BY drop"), "");
}

TEST(ordinary_queries_have_no_flaws) {
    assert_string_equal(
        reading_of("SELECT t.x FROM a AS t UNION SELECT t.x FROM b AS t WHERE t.y NOT LIKE 'v'",
                   true),
        "0000 b.y='v'");
    assert_string_equal(reading_of("SELECT CAST(x AS REAL) / CAST(y AS REAL) FROM a", true),
                        "0000");
    assert_string_equal(reading_of("SELECT main.a.x FROM main.a WHERE main.a.y != 'v'", true),
                        "0000 a.y='v'");
    assert_string_equal(reading_of("SELECT x FROM a WHERE x = 'v' OR y = 1", true), "0000 x='v'");
}

TEST(a_comparison_needs_its_sign_and_operands) {
    assert_string_equal(reading_of("SELECT x FROM a WHERE y 'v'", true), "0001");
    assert_string_equal(reading_of("SELECT x FROM a WHERE y = AND z > 1", true), "0001");
    assert_string_equal(reading_of("SELECT x FROM a WHERE y =", true), "0001");
    assert_string_equal(reading_of("SELECT x FROM a WHERE y =", false), "0000");
    assert_string_equal(reading_of("SELECT x FROM a WHERE y NOT 'v'", true), "0001");
    assert_string_equal(reading_of("FROM x FROM a", true), "0001");
    assert_string_equal(reading_of("SELECT COUNT( ; ) FROM a", true), "0001");
    assert_string_equal(
        reading_of(
            "SELECT 'k', x FROM a WHERE y BETWEEN 'a' AND 'b' OR z IN ('c', 'd') AND w <> 'e'",
            true),
        "0000 z='c' z='d' w='e'");
}

static const char *asking(const char *column, const char *value) {
    Buffer query = {};
    buffer_format(&query, "SELECT n FROM t WHERE %s = '%s'", column, value);
    return buffer_finish(&query, &arena);
}

static double doubt(const Schema *schema, const char *column, const char *value) {
    return schema_doubt(schema, asking(column, value), true, &arena);
}

TEST(values_fit_the_columns_that_share_their_kind) {
    static const char *const seen[][2] = {{"start", "ely"},  {"start", "york"},  {"start", "hull"},
                                          {"start", "bath"}, {"start", "leeds"}, {"end", "ely"},
                                          {"end", "york"},   {"day", "monday"},  {"day", "monday"},
                                          {"day", "friday"}, {"day", "friday"}};
    Schema learned = {}, schema = {};

    for (size_t i = 0; i < LENGTH(seen); i++)
        schema_learn(&learned, asking(seen[i][0], seen[i][1]), &arena);
    schema_extend(&schema, &learned);
    schema_extend(&schema, &learned);
    assert_near(doubt(&schema, "t.start", "hull"), 0, 1e-12);
    assert_near(doubt(&schema, "START", "Hull"), 0, 1e-12);
    assert_near(doubt(&schema, "end", "hull"), -2 * log(2.5 / 3), 1e-12);
    assert_near(doubt(&schema, "day", "hull"), -2 * log(0.5 / 3), 1e-12);
    assert_near(doubt(&schema, "start", "crewe"), 0, 1e-12);
    assert_near(doubt(&schema, "day", "crewe"), 1.5, 1e-12);
    assert_true(schema_applies(&learned));
    for (size_t i = 0; i < LENGTH(seen); i++)
        schema_learn(&learned, "( lambda x ( town x ) )", &arena);
    assert_false(schema_applies(&learned));
    schema_free(&learned);
    schema_free(&schema);
}

TEST(a_flaw_that_training_has_is_no_cause_for_doubt) {
    const char *flawed = "SELECT other.x FROM a";
    Schema strict = {}, loose = {};
    for (size_t i = 0; i < 9; i++) {
        schema_learn(&strict, "SELECT a.x FROM a", &arena);
        schema_learn(&loose, flawed, &arena);
    }
    assert_near(schema_doubt(&strict, flawed, true, &arena), log(10), 1e-12);
    assert_near(schema_doubt(&loose, flawed, true, &arena), 0, 1e-12);
    schema_free(&strict);
    schema_free(&loose);
}

static Texts units_of(const char *query) {
    TextList pieces = {};
    form_pieces(&arena, query, &pieces);
    Texts units = {arena_duplicate(&arena, pieces.items, pieces.count, sizeof(char *)),
                   pieces.count};
    free(pieces.items);
    return units;
}

// The units from LIKE on, between bars.
static const char *escaped(const char *query, const char *copy) {
    Texts units = units_of(arena_join(&arena, "SELECT a_b FROM t WHERE c = 'a_b' AND d ", query));
    bool *is_copy = arena_allocate(&arena, units.count, sizeof *is_copy);
    for (size_t i = 0; i < units.count; i++)
        is_copy[i] = strcmp(units.items[i], copy) == 0;
    escape_patterns(units, is_copy, wildcards_in("%_"), &arena);
    assert_string_equal(units.items[8], "a_b");
    Buffer text = {};
    for (size_t i = 12; i < units.count; i++)
        buffer_format(&text, "%s|", units.items[i]);
    return buffer_finish(&text, &arena);
}

TEST(a_wildcard_from_the_question_stays_text) {
    assert_string_equal(escaped("LIKE '%50% off!%'", "50%"),
                        "LIKE|'%|50!%|off!!| %'\tESCAPE\t'!'|");
    assert_string_equal(escaped("ilike 'a_b c_d' ESCAPE '#'", "a_b"),
                        "ilike|'|a#_b|c_d| '|ESCAPE|'|#| '|");
    assert_string_equal(escaped("LIKE '____'", "a_b"), "LIKE|'|____| '|");
    assert_string_equal(escaped("LIKE 'a_b' || e", "a_b"), "LIKE|'|a!_b| '||||e\tESCAPE\t'!'|");
    assert_string_equal(escaped("LIKE 'a!b' ESCAPE '!'", "a!b"), "LIKE|'|a!!b| '|ESCAPE|'|!| '|");
}

TEST(a_pattern_can_be_built_from_parts) {
    assert_string_equal(escaped("LIKE lower(N'a_b') OR e", "a_b"),
                        "LIKE|lower|(|N|'|a!_b| '|)\tESCAPE\t'!'|OR|e|");
    assert_string_equal(escaped("LIKE concat(e, 'a_b'", "a_b"),
                        "LIKE|concat|(|e|,|'|a!_b| '\t)\tESCAPE\t'!'|");
    assert_string_equal(escaped("LIKE e+'a_b'+f OR g", "a_b"),
                        "LIKE|e+|'|a!_b| '|+f\tESCAPE\t'!'|OR|g|");
    assert_string_equal(escaped("LIKE 'a_b' COLLATE \"C\"", "a_b"),
                        "LIKE|'|a!_b| '|COLLATE|\"|C| \"\tESCAPE\t'!'|");
    assert_string_equal(escaped("LIKE (SELECT 'a_b')", "a_b"), "LIKE|(|SELECT|'|a_b| '|)|");
    assert_string_equal(escaped("LIKE ANY ('a_b')", "a_b"), "LIKE|ANY|(|'|a_b| '|)|");
    assert_string_equal(escaped("LIKE 'a_b' ESCAPE ''", "a_b"), "LIKE|'|a_b| '|ESCAPE|'| '|");
}

TEST(training_can_let_a_wildcard_through) {
    Texts query = units_of("SELECT a_b FROM t WHERE c LIKE 'J%' OR c LIKE 'a_b' ESCAPE '!'");
    assert_string_equal(wildcards_text(wildcards_passed_on(query, "j%", &arena)), "%");
    assert_string_equal(wildcards_text(wildcards_passed_on(query, "a_b", &arena)), "");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aliases_stand_for_their_tables),
        cmocka_unit_test(a_prefixed_string_is_a_value),
        cmocka_unit_test(a_string_may_follow_an_operator_but_not_a_column),
        cmocka_unit_test(quoted_names_are_checked_like_others),
        cmocka_unit_test(a_quoted_name_is_told_from_a_value),
        cmocka_unit_test(a_table_is_in_scope_only_inside_its_query),
        cmocka_unit_test(the_start_of_a_query_is_flawed_only_past_mending),
        cmocka_unit_test(repeated_aliases_and_selected_constants_are_flaws),
        cmocka_unit_test(a_comparison_needs_its_sign_and_operands),
        cmocka_unit_test(a_change_without_a_condition_sweeps_its_table),
        cmocka_unit_test(a_condition_that_may_always_hold_is_none),
        cmocka_unit_test(a_sweep_is_named_by_its_table_and_the_shape_of_its_condition),
        cmocka_unit_test(ordinary_queries_have_no_flaws),
        cmocka_unit_test(values_fit_the_columns_that_share_their_kind),
        cmocka_unit_test(a_flaw_that_training_has_is_no_cause_for_doubt),
        cmocka_unit_test(a_wildcard_from_the_question_stays_text),
        cmocka_unit_test(a_pattern_can_be_built_from_parts),
        cmocka_unit_test(training_can_let_a_wildcard_through),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
