#include "checks.h"

#include "analysis/compare/compare.h"
#include "analysis/gates/gates.h"
#include "chart/model/sketch.h"

/* By time: steady 100, brief 50, spike 5, small 4.6, tiny 1. By plain sum, brief would lead. */
static const char PROFILE[] =
    "JOB \"p\"\n"
    "BEGIN_SAMPLE 0\nsteady\t100\nbrief\t1000\nsmall\t5\ntiny\t1\nEND_SAMPLE 0\n"
    "BEGIN_SAMPLE 1\nsteady\t100\nsmall\t4\ntiny\t1\nEND_SAMPLE 1\n"
    "BEGIN_SAMPLE 9.5\nsteady\t100\nsmall\t5\ntiny\t1\nEND_SAMPLE 9.5\n"
    "BEGIN_SAMPLE 10\nsteady\t100\nspike\t120\nsmall\t5\ntiny\t1\nEND_SAMPLE 10\n";

static void assert_order(const Query *query, const char *expected)
{
    g_auto(Analysed) got = analysed(bytes_of(PROFILE), kind_named("heap"), query);
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < got.answer->bands->len; i++) {
        text_join(keys, " ", band_key(&series_at(got.answer->bands, i)->name));
    }
    assert_string_equal(keys->str, expected);
}

TEST(bands_are_ranked_by_time_and_the_trace_is_folded)
{
    const Query query = query_default();
    assert_order(&query, "steady brief small spike OTHER");
    g_auto(Analysed) got = heap_of(bytes_of(PROFILE));
    assert_near(band_keyed(got.answer, "brief")->mean, 50, 1e-9);
}

TEST(a_tenth_of_the_peak_is_kept_in_preference)
{
    Query query = query_default();
    query.max_bands = 4;
    assert_order(&query, "steady brief spike OTHER");
    query.max_bands = 1;
    assert_order(&query, "OTHER");
}

TEST(sorting_orders_the_same_bands)
{
    Query query = query_default();
    query.sort = SORT_PEAK;
    assert_order(&query, "brief spike steady small OTHER");
    query.sort = SORT_STDDEV;
    assert_order(&query, "brief spike small steady OTHER");
    query.sort = SORT_NAME;
    query.reverse = true;
    assert_order(&query, "steady spike small brief OTHER");
}

TEST(a_window_is_ranked_anew)
{
    Query query = query_for_everything();
    query.from = "9";
    assert_order(&query, "steady spike small tiny");
}

TEST(a_comparison_matches_families_and_names_the_new_and_the_gone)
{
    g_auto(Analysed) before = heap_of(
        bytes_of("JOB \"p\"\nBEGIN_SAMPLE 1\n(1)f...\t60\n(2)f...\t30\n(3)old\t10\nEND_SAMPLE 1\n"
                 "BEGIN_SAMPLE 2\n(1)f...\t60\n(2)f...\t30\n(3)old\t10\nEND_SAMPLE 2\nBEGIN_SAMPLE "
                 "3\nEND_SAMPLE 3\n"));
    g_auto(Analysed) after = heap_of(bytes_of(
        "JOB \"p\"\nBEGIN_SAMPLE 1\n(8)f...\t85\n(9)new\t25\nEND_SAMPLE 1\n"
        "BEGIN_SAMPLE 2\n(8)f...\t85\n(9)new\t25\nEND_SAMPLE 2\nBEGIN_SAMPLE 3\nEND_SAMPLE 3\n"));
    compare_analysed(&after, &before);
    const Change *changes = &g_array_index(after.comparison->changes, Change, 0);
    assert_int_equal(after.comparison->changes->len, 3);
    assert_true(changes[0].kind == CHANGE_NEW && change_in(&changes[0], MEASURE_MEAN) == 25);
    assert_true(changes[1].kind == CHANGE_VANISHED && change_in(&changes[1], MEASURE_MEAN) == -10);
    assert_true(changes[2].kind == CHANGE_KEPT && change_in(&changes[2], MEASURE_MEAN) == -5);

    Gates gates = {.limit_increase = true, .max_increase_percent = 10};
    g_autoptr(GArray) within =
        gates_judge(&gates, after.answer, &(Standing){.comparison = after.comparison});
    gates.max_increase_percent = 9.9;
    g_autoptr(GArray) over =
        gates_judge(&gates, after.answer, &(Standing){.comparison = after.comparison});
    assert_int_equal(g_array_index(within, Verdict, 0).outcome, OUTCOME_PASSED);
    assert_int_equal(g_array_index(over, Verdict, 0).outcome, OUTCOME_FAILED);
}

TEST(thinning_keeps_a_spike_and_a_dip)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= 20000; i++) {
        const int extreme = i == 7777 ? 9000 : 3;
        g_string_append_printf(text, "BEGIN_SAMPLE %d\nA\t%d\nEND_SAMPLE\n", i,
                               i == 7777 || i == 7780 ? extreme : 100 + i % 7);
    }
    g_auto(Analysed) got = heap_of(bytes_in(text));
    g_autoptr(Sketch) sketch = sketch_new(got.answer, &(Judgement){0}, 100, 0);
    assert_in_range(sketch->count, 100, 205);
    size_t extremes = 0;
    for (size_t i = 0; i < sketch->count; i++) {
        extremes += sketch->totals[i] == 9000 || sketch->totals[i] == 3;
        assert_int_equal(series_at(sketch->bands, 0)->values[i], sketch->totals[i]);
    }
    assert_int_equal(extremes, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_are_ranked_by_time_and_the_trace_is_folded),
        cmocka_unit_test(a_tenth_of_the_peak_is_kept_in_preference),
        cmocka_unit_test(sorting_orders_the_same_bands),
        cmocka_unit_test(a_window_is_ranked_anew),
        cmocka_unit_test(a_comparison_matches_families_and_names_the_new_and_the_gone),
        cmocka_unit_test(thinning_keeps_a_spike_and_a_dip),
    };
    return cmocka_run_group_tests_name("ranking", tests, NULL, NULL);
}
