#include "analysis/bands/abridge.h"

#include <math.h>

/* A band's priority for a place. As in rank.c, it favours leaks, and tall bands even if brief. */
static double claim_of(const Answer *answer, const Series *band)
{
    if (answer->sort == SORT_CHANGE) {
        return fabs((double)band->change);
    }
    const double size =
        answer->intervals != NULL ? (double)band->total : fmax(band->mean, (double)band->peak / 4);
    return band_is_remainder(&band->name)
               ? -1
               : size + (is_growing(band->growth) ? 0.1 * (double)answer->peak : 0);
}

static bool is_kept(const Answer *answer, guint index, size_t places)
{
    const double claim = claim_of(answer, series_at(answer->bands, index));
    size_t ahead = 0;
    for (guint i = 0; i < answer->bands->len; i++) {
        const double other = claim_of(answer, series_at(answer->bands, i));
        ahead += other > claim || (other == claim && i < index);
    }
    return ahead < places;
}

Answer answer_abridged(const Answer *answer, size_t most)
{
    Answer abridged = *answer;
    abridged.bands = g_array_new(FALSE, FALSE, sizeof(Series));
    abridged.folded = g_array_new(FALSE, FALSE, sizeof(Series));
    g_array_append_vals(abridged.folded, answer->folded->data, answer->folded->len);
    uint64_t *rest = g_new0(uint64_t, answer->count);
    uint64_t total = 0;
    for (guint band = 0; band < answer->bands->len; band++) {
        const Series *series = series_at(answer->bands, band);
        const bool kept = is_kept(answer, band, most - 1);
        if (!band_is_remainder(&series->name)) {
            g_array_append_vals(kept ? abridged.bands : abridged.folded, series, 1);
        }
        for (size_t i = 0; !kept && i < answer->count; i++) {
            rest[i] += series->values[i];
        }
        total += kept ? 0 : series->total;
    }
    const Band *last = &series_at(answer->bands, answer->bands->len - 1)->name;
    const char *label =
        text_keep(answer->text, show_counted(abridged.folded->len, "other", "others").text);
    g_autofree double *weights = answer_weights(answer);
    answer_add_band(&abridged,
                    band_is_remainder(last) && band_is_renamed(last)
                        ? *last
                        : band_named(REMAINDER_KEY, label, NULL),
                    rest, weights)
        ->total = total;
    return abridged;
}

void abridged_clear(Answer *abridged)
{
    g_free(series_at(abridged->bands, abridged->bands->len - 1)->values);
    g_array_unref(abridged->bands);
    g_array_unref(abridged->folded);
}
