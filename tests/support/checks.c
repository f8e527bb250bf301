#include "checks.h"

#include "analysis/compare/summarise.h"
Analysed analysed(Bytes log, const ChartKind *kind, const Query *query)
{
    const Query everything = query_for_everything();
    GError *error = NULL;
    Analysed got = {profile_of(log, &error), kind, NULL, NULL, NULL};
    if (got.profile != NULL) {
        got.answer =
            kind_answer(kind, got.profile, "log", query != NULL ? query : &everything, &error);
    }
    assert_string_equal(error != NULL ? error->message : "", "");
    return got;
}

Analysed heap_of(Bytes log)
{
    return analysed(log, kind_named("heap"), NULL);
}

void analysed_clear(Analysed *got)
{
    g_clear_pointer(&got->comparison, comparison_free);
    answer_free(got->answer);
    profile_free(got->profile);
    g_clear_pointer(&got->baseline, reference_free);
}

void compare_analysed(Analysed *got, const Analysed *baseline)
{
    got->baseline = reference_new(answer_summary(baseline->answer));
    got->comparison = answer_compare(got->answer, got->baseline, NULL);
    assert_non_null(got->comparison);
}

void assert_warned(const Answer *answer, const char *part)
{
    assert_true(answer->warnings->len > 0);
    g_autofree char *text = warning_text(answer->warnings->pdata[0]);
    assert_holds(text, part);
}

const Series *band_keyed(const Answer *answer, const char *key)
{
    for (guint i = 0; i < answer->bands->len; i++) {
        if (strcmp(band_key(&series_at(answer->bands, i)->name), key) == 0) {
            return series_at(answer->bands, i);
        }
    }
    assert_string_equal(key, "the key of some band");
    return series_at(answer->bands, 0);
}

void assert_totals(const Answer *answer, const uint64_t *expected)
{
    size_t count = 0;
    while (expected[count] != 0) {
        count++;
    }
    assert_int_equal(answer->count, count);
    assert_memory_equal(answer->totals, expected, count * sizeof *expected);
}

void assert_refused(Bytes log, const char *part)
{
    g_autoptr(GError) error = NULL;
    assert_null(profile_of(log, &error));
    assert_holds(error->message, part);
}

GString *source_file(const char *path)
{
    g_autofree char *whole_path = g_build_filename(text_or(g_getenv("SOURCE"), "."), path, NULL);
    g_autoptr(Source) source = source_open(whole_path, NULL, NULL);
    assert_non_null(source);
    return source_read_all(source, NULL);
}
