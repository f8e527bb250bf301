#include "analysis/words/peak_text.h"

/* A band is listed if it has 1/LEAST_PART of the peak. */
enum { LISTED_BANDS = 4, LEAST_PART = 20 };

static int compare_at(const void *left, const void *right, void *census)
{
    const size_t at = *(const size_t *)census;
    return ORDER((*(const Series *const *)right)->values[at],
                 (*(const Series *const *)left)->values[at]);
}

char *peak_bands(const Answer *answer)
{
    if (answer->count == 0 || answer->peak == 0) {
        return NULL;
    }
    size_t census = values_highest_index(answer->totals, answer->count);
    g_autoptr(GPtrArray) bands = g_ptr_array_new();
    for (guint i = 0; i < answer->bands->len; i++) {
        Series *band = &g_array_index(answer->bands, Series, i);
        if (!band_is_remainder(&band->name) && band->values[census] >= answer->peak / LEAST_PART) {
            g_ptr_array_add(bands, band);
        }
    }
    g_ptr_array_sort_with_data(bands, compare_at, &census);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s at %s",
                    show_value(&answer->notation, (double)answer->totals[census]).text,
                    show_moment(&answer->notation, answer->times[census]).text);
    for (guint i = 0; i < MIN(bands->len, (guint)LISTED_BANDS); i++) {
        const Series *band = bands->pdata[i];
        g_autofree char *title = band_brief_title(&band->name);
        g_string_append_printf(
            text, "%s%s %s", i == 0 ? ": " : ", ", title,
            show_percent((double)band->values[census] / (double)answer->totals[census]).text);
    }
    return g_string_free(text, FALSE);
}
