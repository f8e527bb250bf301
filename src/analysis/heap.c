#include "analysis/kinds.h"
#include "analysis/stacking.h"

static const char *why_no_census(const Profile *profile)
{
    const Origin *origin = &profile->origin;
    if (samples_row_count(profile->censuses) > 0 && origin->rts_filter != NULL) {
        return "every census is empty; loosen the +RTS filter";
    }
    if (samples_row_count(profile->censuses) > 0 && origin->format == FORMAT_EVENTLOG) {
        return "its censuses have no bands, as with -hb and -hr up to GHC 8.8; use the run's .hp "
               "file";
    }
    if (origin->state == STATE_DAMAGED) {
        return "it is damaged, and no whole census is left; use another copy, or the run's other "
               "log (.hp or .eventlog)";
    }
    if (origin->state == STATE_UNFINISHED) {
        return origin->format == FORMAT_HP
                   ? "it is cut short before its first whole census; let the program run longer"
                   : "it is cut short before any census was flushed, as when a program is killed; "
                     "use the run's .hp file, or run with +RTS --eventlog-flush-interval=1";
    }
    if (profile->heap_profile_started) {
        return "it holds no census: the run was shorter than the sampling interval; sample more "
               "often, as with +RTS -i0.001";
    }
    return "it holds no heap census; run the program with +RTS -hT -l, or build it with -prof and "
           "use -hc -l";
}

static void add_overlays(const Timeline *timeline, View *view)
{
    for (Gauge gauge = GAUGE_COUNT; gauge-- > 0;) {
        if (!timeline->query->overlay[gauge] || view->clock.kind == CLOCK_CENSUS) {
            continue;
        }
        const GaugeNames *names = &GAUGE_NAMES[gauge];
        g_autoptr(GArray) readings = trace_sorted(&timeline->profile->gauges[gauge]);
        if (!timeline_add_overlay(timeline, view, names->key, names->label, readings)) {
            view_warn(view,
                      "--overlay %s: there are no such readings here; they need the eventlog "
                      "of +RTS -l%s",
                      names->key, gauge == GAUGE_BLOCKS ? " and GHC 9.2 or later" : "");
        }
    }
}

bool heap_fill(const Timeline *timeline, View *view, GError **error)
{
    const Profile *profile = timeline->profile;
    if (samples_entry_count(profile->censuses) == 0) {
        return error_set(error, ERROR_NO_DATA, "%s", why_no_census(profile));
    }
    if (profile->census_times_false) {
        view_note(view, "The log has no true times for these censuses");
        view_warn(view, "with a biography filter the runtime writes every census at exit, so the "
                        "sample times are meaningless and the axis counts censuses; for a time "
                        "axis use the run's .hp file");
    }
    Stacking stacking = {.selection.samples = profile->censuses,
                         .times_unreliable =
                             profile->census_times_false || profile->censuses_reordered,
                         .query = timeline->query};
    if (!timeline_take_rows(timeline, profile->censuses, "census", view,
                            &stacking.selection.first_row, error)) {
        return false;
    }
    g_autofree const Band **bands = g_new(const Band *, profile->bands->len);
    for (guint i = 0; i < profile->bands->len; i++) {
        bands[i] = &g_array_index(profile->bands, Band, i);
    }
    g_autoptr(Groups) groups = groups_new(bands, profile->bands->len, timeline->query, view, error);
    stacking.selection.groups = groups;
    if (groups == NULL || !stacking_fill(&stacking, view, error)) {
        return false;
    }
    if (profile->origin.rts_filter != NULL) {
        view_note(view, "Filter in the runtime: %s", profile->origin.rts_filter);
    }
    add_overlays(timeline, view);
    return true;
}
