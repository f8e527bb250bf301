#include "analysis/censuses.h"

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

static void add_overlays(const Timeline *timeline, Answer *answer)
{
    for (Gauge gauge = GAUGE_COUNT; gauge-- > 0;) {
        if (!timeline->query->overlay[gauge] || answer->clock.kind == CLOCK_CENSUS) {
            continue;
        }
        const GaugeNames *names = &GAUGE_NAMES[gauge];
        g_autoptr(GArray) readings = trace_sorted(&timeline->profile->gauges[gauge]);
        if (!timeline_add_overlay(timeline, answer,
                                  (Overlay){.key = names->key, .label = names->label}, readings)) {
            answer_warn(answer,
                        gauge == GAUGE_BLOCKS ? WARNING_NO_BLOCKS_OVERLAY : WARNING_NO_OVERLAY,
                        DETAILS(names->key));
        }
    }
}

bool censuses_fill(const Timeline *timeline, Answer *answer, GError **error)
{
    const Profile *profile = timeline->profile;
    if (samples_entry_count(profile->censuses) == 0) {
        return error_set(error, ERROR_NO_DATA, "%s", why_no_census(profile));
    }
    if (profile->census_times_false) {
        answer_note(answer, "The log has no true times for these censuses");
        answer_warn(answer, WARNING_FALSE_TIMES, NULL);
    }
    Stacking stacking = {.selection.samples = profile->censuses,
                         .times_unreliable =
                             profile->census_times_false || profile->censuses_reordered,
                         .query = timeline->query};
    if (!timeline_take_rows(timeline, profile->censuses, "census", answer,
                            &stacking.selection.first_row, error)) {
        return false;
    }
    g_autofree const Band **bands = g_new(const Band *, profile->bands->len);
    for (guint i = 0; i < profile->bands->len; i++) {
        bands[i] = &g_array_index(profile->bands, Band, i);
    }
    g_autoptr(Groups) groups =
        groups_new(bands, profile->bands->len, timeline->query, answer, error);
    stacking.selection.groups = groups;
    if (groups == NULL || !stacking_fill(&stacking, answer, error)) {
        return false;
    }
    if (profile->origin.rts_filter != NULL) {
        answer_note(answer, "Filter in the runtime: %s", profile->origin.rts_filter);
    }
    add_overlays(timeline, answer);
    return true;
}
