#include "analysis/diagnosis/rises.h"

#include "analysis/leak/line.h"
#include "profile/names/ghc_names.h"

#include <math.h>

/* Slopes are measured between these shares of the way to the peak: after the start-up, and before
 * any evaluation that ends a pile-up. */
static const double EARLY = 0.25;
static const double MIDDLE = 0.6;
static const double CLEAR = 4.5;
enum {
    FEWEST_POINTS = 3,
    FEWEST_TO_PEAK = 5,
    LEAST_CHAIN = 64 * 1024,
    LEAST_PILE = 256 * 1024,
    LEAST_SPIKE = 1024 * 1024
};

typedef struct {
    size_t from, to;
} Portion;

/* The census that ends the rise: the peak, unless that is a start-up higher than a slow leak. */
static size_t top_of(const Answer *answer)
{
    const size_t peak = answer_peak_index(answer);
    return answer_worst_trend(answer) == TREND_GROWING && peak < answer->count / 3
               ? answer->count - 1 - answer->count / 10
               : peak;
}

static Portion stretch_of(size_t top, double from, double to)
{
    const size_t end = MAX((size_t)(to * (double)top) + 1, (size_t)FEWEST_POINTS);
    return (Portion){MIN((size_t)(from * (double)top), end - FEWEST_POINTS), end};
}

static Line line_in(const uint64_t *values, Portion stretch)
{
    g_autofree double *curve = g_new(double, stretch.to);
    for (size_t i = stretch.from; i < stretch.to; i++) {
        curve[i] = (double)values[i];
    }
    return line_through(curve, stretch.from, stretch.to);
}

/* Whether the band has levelled off near its peak, as a cache or a finished table does. */
static bool has_levelled(const Series *band, size_t count)
{
    const uint64_t lower = MIN(band->values[count * 7 / 10], band->values[count * 9 / 10]);
    return band->growth.trend != TREND_GROWING && band->growth.trend != TREND_UNDECIDED &&
           (double)lower >= 0.9 * (double)band->peak;
}

static uint64_t gain_of(const Series *band)
{
    return band->peak - MIN(band->values[0], band->peak);
}

/* Appends the bands that rise in `stretch`, each with its slope as `share`. Returns the sum of the
 * slopes. */
static double add_rises(const Answer *answer, Portion stretch, GArray *rises)
{
    double sum = 0;
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *band = series_at(answer->bands, i);
        const Line line = line_in(band->values, stretch);
        if (line.slope > 0 && (line.clarity >= CLEAR || is_growing(band->growth)) &&
            !has_levelled(band, answer->count) && !band_is_remainder(&band->name)) {
            const BandRise rise = {band, line.slope, gain_of(band)};
            g_array_append_val(rises, rise);
            sum += line.slope;
        }
    }
    return sum;
}

static double gain_of_growing(const Answer *answer)
{
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    double gain = 0;
    for (guint i = 0; i < growing->len; i++) {
        const Series *band = growing->pdata[i];
        gain += band->values != NULL ? (double)gain_of(band) : 0;
    }
    return gain;
}

static int compare_rises(const void *left, const void *right)
{
    return ORDER(((const BandRise *)right)->share, ((const BandRise *)left)->share);
}

static void settle_shares(GArray *rises, double sum)
{
    for (guint i = 0; i < rises->len; i++) {
        g_array_index(rises, BandRise, i).share /= sum;
    }
    g_array_sort(rises, compare_rises);
}

static void weigh_by_slope(const Answer *answer, GArray *rises)
{
    const size_t top = top_of(answer);
    if (top < FEWEST_POINTS) {
        return;
    }
    double sum = add_rises(answer, stretch_of(top, EARLY, MIDDLE), rises);
    if (sum * (double)top < gain_of_growing(answer) / 10) { /* it began late */
        g_array_set_size(rises, 0);
        sum = add_rises(answer, stretch_of(top, MIDDLE, 1), rises);
    }
    settle_shares(rises, sum);
}

static void weigh_by_peak(const Answer *answer, GArray *rises)
{
    double sum = 0;
    g_array_set_size(rises, 0);
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *band = series_at(answer->bands, i);
        const BandRise rise = {band, (double)band->peak, band->peak};
        if (band->peak > answer->peak / 100 && !band_is_remainder(&band->name)) {
            g_array_append_val(rises, rise);
            sum += rise.share;
        }
    }
    settle_shares(rises, sum);
}

/* Whether values that were above half their peak fall far and come back, as a saw's do. */
static bool has_several_humps(const Answer *answer)
{
    bool rose = false;
    bool fell = false;
    for (size_t i = 0; i < answer->count; i++) {
        const bool high = answer->totals[i] > answer->peak / 2;
        if (fell && high) {
            return true;
        }
        rose |= high;
        fell |= rose && answer->totals[i] < answer->peak / 3;
    }
    return false;
}

static bool climb_along_line(const Answer *answer, const GArray *rises)
{
    const size_t count = answer->count;
    const size_t top = answer_peak_index(answer);
    if (top < MAX((size_t)FEWEST_TO_PEAK, count / 8)) {
        return false;
    }
    g_autofree uint64_t *sum = g_new0(uint64_t, count);
    for (guint i = 0; i < rises->len; i++) {
        for (size_t at = 0; at < count; at++) {
            sum[at] += g_array_index(rises, BandRise, i).band->values[at];
        }
    }
    const Line line = line_in(sum, stretch_of(top, EARLY, MIDDLE));
    const bool ends = top >= count * 3 / 4 || answer->totals[count - 1] <= answer->peak / 2;
    return line.clarity >= 2 * CLEAR && ends && !has_several_humps(answer) &&
           line.slope * (double)top >= fmax(LEAST_PILE, (double)answer->peak / 3);
}

static bool is_under_evaluation(const Series *band)
{
    return g_strcmp0(band->name.field[FIELD_CLOSURE_TYPE], "BLACKHOLE") == 0;
}

/* Whether stack and thunks form one brief peak, which may last only a few censuses. The heap has to
 * be low near the end, to rule out a program that builds its data that way and keeps it. */
static bool is_spike(const Answer *answer)
{
    uint64_t pending = 0;
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *band = series_at(answer->bands, i);
        const ObjectKind kind = ghc_object_kind(&band->name);
        pending += kind == OBJECT_STACK || kind == OBJECT_THUNK || is_under_evaluation(band)
                       ? band->at_peak
                       : 0;
    }
    return answer->growth_check == GROWTH_CHECKED &&
           pending >= MAX(answer->peak / 2, (uint64_t)LEAST_SPIKE) &&
           answer->totals[answer->count * 9 / 10] <= answer->peak / 3 && !has_several_humps(answer);
}

Rises rises_of(const Answer *answer)
{
    Rises rises = {.bands = g_array_new(FALSE, FALSE, sizeof(BandRise))};
    weigh_by_slope(answer, rises.bands);
    rises.pile_up = climb_along_line(answer, rises.bands);
    if (!rises.pile_up && answer_worst_trend(answer) != TREND_GROWING && is_spike(answer)) {
        weigh_by_peak(answer, rises.bands);
        rises.pile_up = true;
    }
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *band = series_at(answer->bands, i);
        rises.chains |= is_under_evaluation(band) && band->peak >= LEAST_CHAIN;
    }
    return rises;
}
