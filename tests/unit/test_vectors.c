/* The rules that the page's script has too, against the file that both must pass. */
#include "analysis/bands/rank.h"
#include "checks.h"

static json_t *vectors(const char *name)
{
    g_autoptr(GString) text = source_file("tests/data/vectors.json");
    g_autoptr(json_t) root = json_loads(text->str, 0, NULL);
    assert_true(json_array_size(json_object_get(root, name)) > 0);
    return json_incref(json_object_get(root, name));
}

static Shown show(const json_t *row)
{
    static const struct {
        const char *name;
        Shown (*show)(const Notation *, double);
    } QUANTITIES[] = {{"value", show_value},
                      {"change", show_value_change},
                      {"rate", show_rate},
                      {"moment", show_moment}};
    static const Along ALONG[CLOCK_KIND_COUNT] = {
        [CLOCK_ALLOCATION] = ALONG_BYTES, [CLOCK_CENSUS] = ALONG_CENSUSES};
    Notation notation = notation_for(ALONG[member_choice(row, "clock", CLOCK_NAMES)],
                                     member_text(row, "unit"), NULL);
    notation.decimal = json_is_true(json_object_get(row, "decimal"));
    for (size_t i = 0; i < G_N_ELEMENTS(QUANTITIES); i++) {
        const json_t *number = json_object_get(row, QUANTITIES[i].name);
        if (number != NULL) {
            return QUANTITIES[i].show(&notation, json_number_value(number));
        }
    }
    return (Shown){""};
}

TEST(quantities_are_written_so)
{
    g_autoptr(json_t) rows = vectors("notation");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        assert_string_equal(show(json_array_get(rows, i)).text,
                            member_text(json_array_get(rows, i), "shown"));
    }
}

TEST(names_are_in_this_order)
{
    g_autoptr(json_t) names = vectors("natural");
    for (size_t i = 1; i < json_array_size(names); i++) {
        assert_true(text_compare_natural(json_string_value(json_array_get(names, i - 1)),
                                         json_string_value(json_array_get(names, i))) < 0);
    }
}

static Candidate candidate_of(const json_t *row, SortOrder sort)
{
    const char *name = json_string_value(json_array_get(row, 0));
    const json_t *rate = json_array_get(row, 4);
    const Series series = {
        .name = band_named(name, name, NULL),
        .mean = json_number_value(json_array_get(row, 1)),
        .peak = (uint64_t)json_integer_value(json_array_get(row, 2)),
        .change = json_integer_value(json_array_get(row, 3)),
        .growth = {rate != NULL ? TREND_GROWING : TREND_STEADY, json_number_value(rate)}};
    return (Candidate){series,
                       .size = sort == SORT_CHANGE ? fabs((double)series.change) : series.mean};
}

static void check_ranking(const json_t *row)
{
    Query query = query_default();
    query.max_bands = (unsigned)member_count(row, "bands");
    query.trace_percent = member_amount(row, "trace");
    query.sort =
        member_text(row, "sort") != NULL ? member_choice(row, "sort", SORT_NAMES) : SORT_DEFAULT;
    const Breakdown other = member_is(row, "order", "era") ? BREAKDOWN_ERA : BREAKDOWN_UNKNOWN;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (size_t i = 0; i < json_array_size(json_object_get(row, "series")); i++) {
        const Candidate candidate =
            candidate_of(json_array_get(json_object_get(row, "series"), i), query.sort);
        g_array_append_val(candidates, candidate);
    }
    const json_t *shown = json_object_get(row, "shown");
    assert_int_equal(
        rank_candidates(candidates, &query,
                        member_is(row, "order", "biography") ? BREAKDOWN_BIOGRAPHY : other,
                        &(Answer){.peak = member_count(row, "peak")}),
        json_array_size(shown));
    for (size_t i = 0; i < json_array_size(shown); i++) {
        assert_string_equal(band_key(&g_array_index(candidates, Candidate, i).series.name),
                            json_string_value(json_array_get(shown, i)));
    }
}

TEST(bands_are_ranked_so)
{
    g_autoptr(json_t) rows = vectors("ranking");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        check_ranking(json_array_get(rows, i));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantities_are_written_so),
        cmocka_unit_test(names_are_in_this_order),
        cmocka_unit_test(bands_are_ranked_so),
    };
    return cmocka_run_group_tests_name("vectors", tests, NULL, NULL);
}
