#include "analysis/compare.h"

#include <math.h>

static double relative_change(double before, double after)
{
    return (round(after) - round(before)) / fmax(round(before), 1);
}

double view_peak_change(const View *view)
{
    return relative_change((double)view->baseline->peak, (double)view->peak);
}

double view_mean_change(const View *view)
{
    return relative_change(view->baseline->mean, view->mean);
}

const char *change_kind_name(ChangeKind kind)
{
    static const char *const NAMES[] = {"kept", "new", "vanished"};
    return NAMES[kind];
}

static bool check_comparable(View *view, const View *baseline, GError **error)
{
    const Breakdown ours = view->origin.breakdown;
    const Breakdown theirs = baseline->origin.breakdown;
    if (ours != theirs && ours != BREAKDOWN_UNKNOWN && theirs != BREAKDOWN_UNKNOWN) {
        return error_set(
            error, ERROR_INPUT,
            "its breakdown is by %s (%s) but the baseline's is by %s (%s); profile both "
            "runs with the same flag",
            breakdown_names(ours)->words, breakdown_names(ours)->flag,
            breakdown_names(theirs)->words, breakdown_names(theirs)->flag);
    }
    if (view->grouping != baseline->grouping) {
        return error_set(
            error, ERROR_INPUT,
            "its bands are grouped by %s but the baseline's by %s; write the baseline with "
            "the same --group-by",
            GROUPING_NAMES[view->grouping], GROUPING_NAMES[baseline->grouping]);
    }
    const bool named_by_log = ours == BREAKDOWN_COST_CENTRE || ours == BREAKDOWN_INFO_TABLE;
    if (view->origin.format != baseline->origin.format && named_by_log) {
        view_warn(view, "an eventlog and a .hp file name their bands differently, so few will "
                        "match; compare two of a kind");
    } else if (view->clock.kind != baseline->clock.kind) {
        view_warn(view, "the baseline is on the %s clock, so the means are weighted differently",
                  CLOCK_NAMES[baseline->clock.kind]);
    }
    if (!g_str_equal(view->selection, baseline->selection)) {
        view_note(view, "The baseline has another window or filter");
        view_warn(view, "the baseline was written with %s and this run has %s; give both the same",
                  text_or(baseline->selection, "no window or filter"),
                  text_or(view->selection, "none"));
    }
    if (baseline->origin.state != STATE_COMPLETE) {
        view_warn(view, "the baseline's log is %s", input_state_name(baseline->origin.state));
    }
    return true;
}

/* Bands match by family. Nothing but a changing id tells the members of one apart, so they are
 * compared as one: their means add up, and the peak is that of the largest. */
static void add_side(View *view, GHashTable *places, const View *side)
{
    const bool ours = side == view;
    g_autoptr(GPtrArray) all = view_all_series(side);
    for (guint i = 0; i < all->len; i++) {
        const Series *series = all->pdata[i];
        const char *family = series->name.field[FIELD_FAMILY];
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, family));
        if (place == 0) {
            const Change change = {series->name, ours ? CHANGE_NEW : CHANGE_VANISHED, 0, 0, 0, 0};
            place = g_array_append_val(view->changes, change)->len;
            g_hash_table_insert(places, (void *)family, GUINT_TO_POINTER(place));
        }
        Change *change = &g_array_index(view->changes, Change, place - 1);
        if (ours) {
            change->mean += round(series->mean);
            change->peak = MAX(change->peak, series->peak);
        } else {
            change->baseline_mean += round(series->mean);
            change->baseline_peak = MAX(change->baseline_peak, series->peak);
            change->kind = change->kind == CHANGE_NEW ? CHANGE_KEPT : change->kind;
        }
    }
}

static int compare_changes(const void *left, const void *right)
{
    return ORDER(fabs(change_in_mean(right)), fabs(change_in_mean(left)));
}

bool compare_views(View *view, const View *baseline, GError **error)
{
    if (!check_comparable(view, baseline, error)) {
        return false;
    }
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    add_side(view, places, view);
    add_side(view, places, baseline);
    g_array_sort(view->changes, compare_changes);
    view->baseline = baseline;
    return true;
}
