#include "checks.h"

TEST(sizes_are_read_as_people_type_them)
{
    static const struct {
        const char *text;
        uint64_t bytes;
    } GOOD[] = {{"200M", 209715200}, {"1.5 GiB", 1610612736},
                {"64mb", 67108864},  {"512", 512},
                {"2k", 2048},        {"7B", 7}};
    static const char *const BAD[] = {"", "-1M", "1e3", "nan", "12X", "1.2.3", "M", "9999999P"};
    uint64_t bytes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(GOOD); i++) {
        assert_true(parse_size(GOOD[i].text, &bytes));
        assert_int_equal(bytes, GOOD[i].bytes);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(BAD); i++) {
        assert_false(parse_size(BAD[i], &bytes));
    }
}

TEST(quantities_are_shown_in_round_units)
{
    assert_string_equal(show_bytes(1023).text, "1023 B");
    assert_string_equal(show_bytes(1048575).text, "1.0 MiB");
    assert_string_equal(show_bytes(28443528).text, "27.1 MiB");
    assert_string_equal(show_value_change(&(Notation){0}, -2048).text, "−2.0 KiB");
    assert_string_equal(show_count(15180553).text, "15,180,553");
    assert_string_equal(show_seconds(0.00071).text, "0.00071 s");
    assert_string_equal(show_seconds(750).text, "12.5 min");
    assert_string_equal(show_seconds(18000).text, "5 h");
}

TEST(names_sort_naturally)
{
    assert_true(text_compare_natural("era 2", "era 10") < 0);
    assert_true(text_compare_natural("b", "a10") > 0);
    assert_true(text_compare_natural("a", "ab") < 0);
    assert_int_equal(text_compare_natural("x12y", "x12y"), 0);
}

TEST(hidden_characters_are_spelled_out)
{
    g_autofree char *shown = text_printable("a\033[31m\n\xC2\x9B\xE2\x80\x8F\xFFλ");
    assert_string_equal(shown, "a\\x1b[31m\\n\\x9b\\u200f\xEF\xBF\xBDλ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_read_as_people_type_them),
        cmocka_unit_test(quantities_are_shown_in_round_units),
        cmocka_unit_test(names_sort_naturally),
        cmocka_unit_test(hidden_characters_are_spelled_out),
    };
    return cmocka_run_group_tests_name("base", tests, NULL, NULL);
}
