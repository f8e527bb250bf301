#include "analysis/diagnosis/tally.h"

/* A sort comes and goes if it has several humps, or was below this share of its size in the last
 * quarter. */
static const double LEAST_KEPT = 0.3;

static char *sort_name(const Holder *row)
{
    return g_strdup_printf("%d %s %s", (int)row->kind,
                           row->container != NULL ? row->container : row->label,
                           row->container != NULL ? "" : text_or(row->module, ""));
}

static void count_snapshot(Tally *tally, size_t index)
{
    const Holders *holders = sighting_at(tally->sightings, index)->holders;
    g_autofree uint64_t *weights = sightings_weigh(tally->sightings, holders);
    for (size_t i = 0; i < holders->rows->len; i++) {
        g_autofree char *name = sort_name(holder_at(holders, i));
        uint64_t *series = g_hash_table_lookup(tally->sorts, name);
        if (series == NULL) {
            series = g_new0(uint64_t, tally->course.count);
            g_hash_table_insert(tally->sorts, g_steal_pointer(&name), series);
        }
        series[index] += weights[i];
        tally->totals[index] += weights[i];
    }
}

Tally tally_of(const Sightings *sightings)
{
    Tally tally = {sightings, course_of(sightings), g_new0(uint64_t, sightings->all->len),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (size_t i = 0; i < tally.course.count; i++) {
        count_snapshot(&tally, i);
    }
    return tally;
}

void tally_clear(Tally *tally)
{
    course_clear(&tally->course);
    g_clear_pointer(&tally->totals, g_free);
    g_clear_pointer(&tally->sorts, g_hash_table_unref);
}

const uint64_t *tally_series(const Tally *tally, const Holder *row)
{
    g_autofree char *name = sort_name(row);
    return g_hash_table_lookup(tally->sorts, name);
}

/* Snapshots can line up on the teeth of a saw by chance. So a series does not grow if it has fallen
 * from a fair height before the run's later part, and the heap has needed little more room since.
 */
static bool is_saw_tooth(const Tally *tally, const uint64_t *series)
{
    const size_t top = values_highest_index(series, tally->course.count);
    const uint64_t room = sighting_at(tally->sightings, tally->course.count - 1)->heap_resident;
    for (size_t i = 1; i < tally->course.count && tally->course.work[i - 1] < 0.6; i++) {
        const uint64_t needed = (series[top] - series[i - 1]) / 2 + series[top] / 8;
        if (series[i - 1] >= series[top] / 4 && series[i] < series[i - 1] - series[i - 1] / 10 &&
            room < sighting_at(tally->sightings, i)->heap_resident + needed) {
            return true;
        }
    }
    return false;
}

/* Nor does one that was emptied in the run's second half, and only then reached its top. */
static bool is_emptied(const Tally *tally, const uint64_t *series)
{
    const size_t top = values_highest_index(series, tally->course.count);
    bool was_full = false;
    for (size_t i = 0; i < top; i++) {
        was_full |= series[i] >= series[top] / 4;
        if (was_full && series[i] < series[top] / 16 && tally->course.work[i] >= 0.5) {
            return true;
        }
    }
    return false;
}

static Trend trend_of(const Tally *tally, const uint64_t *series)
{
    const Trend trend = course_trend(&tally->course, series, tally->totals);
    return trend >= TREND_UNDECIDED && (is_saw_tooth(tally, series) || is_emptied(tally, series))
               ? TREND_STEADY
               : trend;
}

Trend tally_trend(const Tally *tally)
{
    Trend worst = trend_of(tally, tally->totals);
    GHashTableIter sorts;
    void *series = NULL;
    g_hash_table_iter_init(&sorts, tally->sorts);
    while (g_hash_table_iter_next(&sorts, NULL, &series)) {
        const Trend trend = trend_of(tally, series);
        worst = MAX(worst, trend);
    }
    return worst;
}

static uint64_t gain_of_sort(const Tally *tally, const uint64_t *series, size_t earlier,
                             size_t later)
{
    const uint64_t gain = series[later] - MIN(series[earlier], series[later]);
    if (trend_of(tally, series) == TREND_GROWING) {
        return gain;
    }
    for (size_t i = later; i > earlier && tally->course.work[i] >= 0.75 * tally->course.work[later];
         i--) {
        if ((double)series[i] < LEAST_KEPT * (double)series[later]) {
            return 0;
        }
    }
    return course_humps(&tally->course, series) > 1 ? 0 : gain;
}

static void subtract_namesakes(const Holders *before, const Holders *after, uint64_t *bytes)
{
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < before->rows->len; i++) {
        Holder *row = &g_array_index(before->rows, Holder, i);
        g_hash_table_insert(rows, g_string_chunk_insert_const(before->text, row->key), row);
    }
    for (size_t i = 0; i < after->rows->len; i++) {
        const Holder *namesake = g_hash_table_lookup(rows, holder_at(after, i)->key);
        bytes[i] -= namesake != NULL ? MIN(namesake->own, bytes[i]) : 0;
    }
}

/* A row that has only moved has no namesake in the earlier tree, and seems to be all gain. So the
 * rows of a sort are scaled down until together they gain no more than the sort does. */
uint64_t *tally_gains(const Tally *tally, size_t earlier, size_t later)
{
    const Holders *after = sighting_at(tally->sightings, later)->holders;
    uint64_t *gains = sightings_weigh(tally->sightings, after);
    subtract_namesakes(sighting_at(tally->sightings, earlier)->holders, after, gains);
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < after->rows->len; i++) {
        void *sort = GSIZE_TO_POINTER(GPOINTER_TO_SIZE(tally_series(tally, holder_at(after, i))));
        const size_t so_far = GPOINTER_TO_SIZE(g_hash_table_lookup(claimed, sort));
        g_hash_table_insert(claimed, sort, GSIZE_TO_POINTER(so_far + gains[i]));
    }
    for (size_t i = 0; i < after->rows->len; i++) {
        const uint64_t *series = tally_series(tally, holder_at(after, i));
        const size_t claim = GPOINTER_TO_SIZE(g_hash_table_lookup(claimed, series));
        const uint64_t truth = gain_of_sort(tally, series, earlier, later);
        if (claim > truth) {
            gains[i] = (uint64_t)((double)gains[i] * (double)truth / (double)claim);
        }
    }
    return gains;
}
