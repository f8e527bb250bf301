#include "checks.h"

Answer answer_for(Bytes log, ChartKind kind, const Query *query)
{
    const Query everything = query_for_everything();
    GError *error = NULL;
    Answer answer = {profile_of(log, &error), NULL};
    if (answer.profile != NULL) {
        answer.view =
            analyse(answer.profile, "log", kind, query != NULL ? query : &everything, &error);
    }
    assert_string_equal(error != NULL ? error->message : "", "");
    return answer;
}

Answer heap_of(Bytes log)
{
    return answer_for(log, CHART_HEAP, NULL);
}

void answer_clear(Answer *answer)
{
    view_free(answer->view);
    profile_free(answer->profile);
}

const Series *band_keyed(const View *view, const char *key)
{
    for (guint i = 0; i < view->bands->len; i++) {
        if (strcmp(band_key(&series_at(view->bands, i)->name), key) == 0) {
            return series_at(view->bands, i);
        }
    }
    assert_string_equal(key, "the key of some band");
    return series_at(view->bands, 0);
}

void assert_totals(const View *view, const uint64_t *expected)
{
    size_t count = 0;
    while (expected[count] != 0) {
        count++;
    }
    assert_int_equal(view->count, count);
    assert_memory_equal(view->totals, expected, count * sizeof *expected);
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
