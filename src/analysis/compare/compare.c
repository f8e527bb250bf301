#include "analysis/compare/compare.h"

#include "profile/names/ghc_names.h"

#include <math.h>

static double relative_change(double before, double after)
{
    return (round(after) - round(before)) / fmax(round(before), 1);
}

const char *change_kind_name(ChangeKind kind)
{
    static const char *const NAMES[] = {"kept", "new", "vanished"};
    return NAMES[kind];
}

RuntimeChange comparison_of_runtime(const Comparison *comparison, size_t index)
{
    static const char *const NAMES[RUNTIME_CHANGES][2] = {
        {"heap_size", "peak heap size"}, {"live", "peak live data"}, {"allocation", "allocation"}};
    const RunSummary *const runs[] = {comparison->baseline->centre, comparison->run};
    double sizes[2];
    for (size_t i = 0; i < 2; i++) {
        const double figures[] = {(double)runs[i]->runtime.heap_size, (double)runs[i]->runtime.live,
                                  runs[i]->size[MEASURE_ALLOCATION]};
        sizes[i] = figures[index] > 0 ? figures[index] : (double)NAN;
    }
    return (RuntimeChange){NAMES[index][0], NAMES[index][1], sizes[0], sizes[1],
                           relative_change(sizes[0], sizes[1])};
}

bool summaries_comparable(const RunSummary *run, const RunSummary *baseline, GError **error)
{
    if (!summary_has(run, MEASURE_PEAK) || !summary_has(baseline, MEASURE_PEAK)) {
        return true;
    }
    const Breakdown ours = run->origin.breakdown;
    const Breakdown theirs = baseline->origin.breakdown;
    if (ours != theirs && ours != BREAKDOWN_UNKNOWN && theirs != BREAKDOWN_UNKNOWN) {
        return error_set(
            error, ERROR_INPUT,
            "its breakdown is by %s (%s) but the baseline's is by %s (%s); profile both "
            "runs with the same flag",
            breakdown_names(ours)->words, breakdown_names(ours)->flag,
            breakdown_names(theirs)->words, breakdown_names(theirs)->flag);
    }
    if (g_strcmp0(run->origin.value_unit, baseline->origin.value_unit) != 0) {
        return error_set(
            error, ERROR_INPUT,
            "it counts %s but the baseline counts %s; compare two profiles that have the same unit",
            text_or(run->origin.value_unit, "bytes"),
            text_or(baseline->origin.value_unit, "bytes"));
    }
    if (run->grouping != baseline->grouping) {
        return error_set(
            error, ERROR_INPUT,
            "its bands are grouped by %s but the baseline's by %s; write the baseline with "
            "the same --group-by",
            GROUPING_NAMES[run->grouping], GROUPING_NAMES[baseline->grouping]);
    }
    return true;
}

static void warn_of_differences(const RunSummary *run, const RunSummary *baseline,
                                GPtrArray *warnings)
{
    const Breakdown breakdown = run->origin.breakdown;
    const bool named_by_log =
        breakdown == BREAKDOWN_COST_CENTRE || breakdown == BREAKDOWN_INFO_TABLE;
    if (run->origin.format != baseline->origin.format && named_by_log) {
        warnings_add(warnings, WARNING_BASELINE_FORMAT, run->file, 0, NULL);
    } else if (run->clock != baseline->clock) {
        warnings_add(warnings, WARNING_BASELINE_CLOCK, run->file, 0,
                     DETAILS(CLOCK_NAMES[baseline->clock]));
    }
    if (!g_str_equal(run->selection, baseline->selection)) {
        warnings_add(warnings, WARNING_BASELINE_SELECTION, run->file, 0,
                     DETAILS(text_or(baseline->selection, "no window or filter"),
                             text_or(run->selection, "none")));
    }
    if (run->origin.paced != baseline->origin.paced && summary_has(run, MEASURE_PEAK) &&
        summary_has(baseline, MEASURE_PEAK)) {
        warnings_add(warnings, WARNING_BASELINE_PACING, run->file, 0, NULL);
    }
    if (baseline->origin.state != STATE_COMPLETE) {
        warnings_add(warnings, WARNING_BASELINE_STATE, run->file, 0,
                     DETAILS(input_state_name(baseline->origin.state)));
    }
}

static int compare_changes(const void *left, const void *right)
{
    return ORDER(fabs(change_in(right, MEASURE_MEAN)), fabs(change_in(left, MEASURE_MEAN)));
}

/* The family's first member, or `family` itself if it has only one band. */
static const FamilySummary *first_member(const RunSummary *summary, const FamilySummary *family)
{
    return family->next > 0 ? &g_array_index(summary->members, FamilySummary, family->next - 1)
                            : family;
}

static const FamilySummary *next_member(const RunSummary *summary, const FamilySummary *member)
{
    return member->next > 0 ? first_member(summary, member) : NULL;
}

/* What matches a member across runs: its title if possible, since the number in a key varies. */
static const char *identity_of(const FamilySummary *member, bool titled)
{
    return titled ? band_title(&member->name) : band_key(&member->name);
}

static Band member_that_moved(const RunSummary *const runs[2],
                              const FamilySummary *const families[2])
{
    const bool titled = families[0]->name.field[FIELD_TITLE] != NULL &&
                        families[1]->name.field[FIELD_TITLE] != NULL;
    g_autoptr(GHashTable) moves = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    const FamilySummary *most = NULL;
    double furthest = -1;
    for (size_t round = 0; round < 4; round++) { /* each run to sum, and then each to choose */
        const size_t side = round % 2;
        for (const FamilySummary *member = first_member(runs[side], families[side]); member != NULL;
             member = next_member(runs[side], member)) {
            double *move = g_hash_table_lookup(moves, identity_of(member, titled));
            if (move == NULL) {
                move = g_new0(double, 1);
                g_hash_table_insert(moves, (void *)identity_of(member, titled), move);
            }
            if (round < 2) {
                *move += side == 0 ? member->size[MEASURE_MEAN] : -member->size[MEASURE_MEAN];
            } else if (fabs(*move) > furthest) {
                furthest = fabs(*move);
                most = member;
            }
        }
    }
    return most != NULL ? most->name : families[0]->name;
}

static size_t count_members(const RunSummary *summary, const FamilySummary *family)
{
    size_t count = 0;
    for (const FamilySummary *member = first_member(summary, family); member != NULL;
         member = next_member(summary, member)) {
        count++;
    }
    return count;
}

static void title_families(GArray *changes, GStringChunk *pool)
{
    for (guint i = 0; i < changes->len; i++) {
        Change *change = &g_array_index(changes, Change, i);
        if (change->members > 1) {
            change->name.field[FIELD_TITLE] = text_keep_printf(
                pool, "%s and %zu like it", band_title(&change->name), change->members - 1);
        }
    }
}

GArray *summaries_changes(RunSummary *run, const RunSummary *baseline)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < run->families->len; i++) {
        const FamilySummary *family = &g_array_index(run->families, FamilySummary, i);
        const Change change = {family->name,
                               family->name.field[FIELD_FAMILY],
                               baseline->abridged ? CHANGE_KEPT : CHANGE_NEW,
                               {family->size[MEASURE_PEAK], family->size[MEASURE_MEAN]},
                               .growing = family->growing,
                               .members = count_members(run, family)};
        g_array_append_val(changes, change);
        g_hash_table_insert(places, ghc_portable_key(change.family),
                            GUINT_TO_POINTER(changes->len));
    }
    for (guint i = 0; i < baseline->families->len; i++) {
        const FamilySummary *family = &g_array_index(baseline->families, FamilySummary, i);
        g_autofree char *key = ghc_portable_key(family->name.field[FIELD_FAMILY]);
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (place == 0) {
            const Change vanished = {.name = family->name,
                                     .family = family->name.field[FIELD_FAMILY]};
            g_array_append_val(changes, vanished);
        }
        Change *change = &g_array_index(changes, Change, (place > 0 ? place : changes->len) - 1);
        const FamilySummary *now =
            place > 0 ? &g_array_index(run->families, FamilySummary, place - 1) : NULL;
        if (now != NULL && (now->next > 0 || family->next > 0) && !baseline->abridged) {
            change->name = member_that_moved((const RunSummary *[]){run, baseline},
                                             (const FamilySummary *[]){now, family});
        }
        change->kind = place > 0 ? CHANGE_KEPT : CHANGE_VANISHED;
        change->baseline_size[MEASURE_MEAN] += family->size[MEASURE_MEAN];
        change->baseline_size[MEASURE_PEAK] =
            fmax(change->baseline_size[MEASURE_PEAK], family->size[MEASURE_PEAK]);
        change->was_growing |= family->growing;
        change->members = MAX(change->members, count_members(baseline, family));
    }
    title_families(changes, run->text);
    g_array_sort(changes, compare_changes);
    return changes;
}

Comparison *comparison_new(RunSummary *run, const Reference *baseline, GPtrArray *warnings,
                           GError **error)
{
    const RunSummary *centre = baseline->centre;
    if (!summaries_comparable(run, centre, error)) {
        summary_free(run);
        return NULL;
    }
    warn_of_differences(run, centre, warnings);
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){run, baseline, .changes = summaries_changes(run, centre)};
    if (!summary_has(run, MEASURE_PEAK) || !summary_has(centre, MEASURE_PEAK)) {
        g_array_set_size(comparison->changes, 0);
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        comparison->change[measure] = relative_change(centre->size[measure], run->size[measure]);
    }
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    summary_free(comparison->run);
    g_array_unref(comparison->changes);
    g_free(comparison);
}

static int compare_rises(const void *left, const void *right, void *measure)
{
    return ORDER(fabs(change_in(*(const Change *const *)right, *(const Measure *)measure)),
                 fabs(change_in(*(const Change *const *)left, *(const Measure *)measure)));
}

GPtrArray *changes_moved(const GArray *changes, Measure measure, bool fell)
{
    GPtrArray *moved = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++) {
        if ((fell ? -1 : 1) * change_in(&g_array_index(changes, Change, i), measure) > 0) {
            g_ptr_array_add(moved, &g_array_index(changes, Change, i));
        }
    }
    g_ptr_array_sort_with_data(moved, compare_rises, &measure);
    while (moved->len > 1 && 20 * fabs(change_in(moved->pdata[moved->len - 1], measure)) <
                                 fabs(change_in(moved->pdata[0], measure))) {
        g_ptr_array_set_size(moved, (gint)moved->len - 1);
    }
    return moved;
}

bool change_matters(const Change *change, const Comparison *comparison)
{
    const double share = 0.005;
    return fabs(change_in(change, MEASURE_MEAN)) >= share * comparison->run->size[MEASURE_MEAN] ||
           fabs(change_in(change, MEASURE_PEAK)) >= 4 * share * comparison->run->size[MEASURE_PEAK];
}

const char *const LEAK_CHANGE_NAMES[LEAK_STAYED + 1] = {NULL, "came", "went", "stayed"};

LeakChange comparison_leak_change(const Comparison *comparison)
{
    const Trend now = comparison->run->trend;
    const Trend before = comparison->baseline->centre->trend;
    if (MAX(now, before) != TREND_GROWING || MIN(now, before) == TREND_UNDECIDED) {
        return LEAK_IN_NEITHER;
    }
    if (now == before) {
        return LEAK_STAYED;
    }
    return now == TREND_GROWING ? LEAK_CAME : LEAK_WENT;
}
