#include "unit.h"

#include "base/buffer.h"
#include "form/sql_cuts.h"

static Arena arena;

// What each cut leaves, with `?` for its value.
static const char *rests_of(const char *query, const char *key) {
    Tree tree = tree_parse(&arena, query);
    Cuts cuts = sql_cuts(sql_tokens(&tree), key, &arena);
    Buffer text = {};
    buffer_clear(&text);
    for (const Cut *cut = cuts.items; cut < cuts.items + cuts.count; cut++) {
        for (size_t i = 0; i < cut->rest.count; i++)
            buffer_add_token(&text, cut->rest.items[i].text ? cut->rest.items[i].text : "?");
        buffer_add_token(&text, "|");
    }
    return buffer_finish(&text, &arena);
}

TEST(a_subquery_becomes_a_value_or_goes) {
    assert_string_equal(rests_of("SELECT a FROM t WHERE b IN (SELECT c FROM u) ;", nullptr),
                        "SELECT a FROM t WHERE b = ? ; | SELECT a FROM t ; |");
    assert_string_equal(rests_of("SELECT a FROM t WHERE b NOT IN (SELECT c FROM u)", nullptr),
                        "SELECT a FROM t |");
}

TEST(a_repeated_part_goes_everywhere_whatever_its_aliases) {
    assert_string_equal(
        rests_of("SELECT x.a FROM t x WHERE x.n > 5 AND x.b = 'v' AND x.m < ALL "
                 "(SELECT y.m FROM t y WHERE y.n > 5) OR x.c = 'w'",
                 nullptr),
        "SELECT x.a FROM t x WHERE x.b = 'v' AND x.m < ALL ( SELECT y.m FROM t y ) OR x.c = 'w' |");
}

TEST(a_join_becomes_a_value_if_one_column_ties_the_selected_table) {
    const char *expected = "select b.title from book b where b.author = ? |";
    assert_string_equal(
        rests_of("select b.title from person p, book b where p.id = b.author and p.town = 'v'",
                 nullptr),
        expected);
    assert_string_equal(
        rests_of("select b.title from book b join person p on b.author = p.id", nullptr), expected);
    assert_string_equal(
        rests_of("select b.title, age from book b join person p on b.author = p.id", nullptr), "");
    assert_string_equal(
        rests_of("select b.title, p.name from book b join person p on b.author = p.id", nullptr),
        "");
    assert_string_equal(
        rests_of("select b.title from book b, person p where b.author = p.id and b.kind = 'v'",
                 nullptr),
        "");
}

TEST(a_superlative_becomes_the_name_of_a_row) {
    const char *query = "SELECT b.price FROM book b ORDER BY b.pages DESC LIMIT 1";
    assert_string_equal(rests_of(query, "title"), "SELECT b.price FROM book b WHERE b.title = ? |");
    assert_string_equal(rests_of(query, "price"), "");
    assert_string_equal(rests_of("SELECT price FROM book LIMIT 1", "title"), "");
    assert_string_equal(rests_of("SELECT price FROM book GROUP BY price LIMIT 1", "title"), "");
}

TEST(parts_of_a_larger_condition_stay) {
    assert_string_equal(rests_of("SELECT a FROM t WHERE b BETWEEN 1 AND 2 + 3", nullptr), "");
    assert_string_equal(rests_of("SELECT a FROM t WHERE b BETWEEN 1 + 1 AND 2 + 3", nullptr), "");
    assert_string_equal(rests_of("SELECT a FROM t WHERE b > 1 OR c > 2", nullptr), "");
    assert_string_equal(
        rests_of("SELECT a FROM t WHERE b > 1 UNION SELECT a FROM u WHERE c = 'v'", nullptr),
        "SELECT a FROM t UNION SELECT a FROM u WHERE c = 'v' |");
    assert_string_equal(rests_of("SELECT CASE WHEN a > 1 AND b > 2 THEN 1 END FROM t", nullptr),
                        "");
    assert_string_equal(rests_of("SELECT COUNT(*) FILTER (WHERE b > 1) FROM t", nullptr), "");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_subquery_becomes_a_value_or_goes),
        cmocka_unit_test(a_repeated_part_goes_everywhere_whatever_its_aliases),
        cmocka_unit_test(a_join_becomes_a_value_if_one_column_ties_the_selected_table),
        cmocka_unit_test(a_superlative_becomes_the_name_of_a_row),
        cmocka_unit_test(parts_of_a_larger_condition_stay),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
