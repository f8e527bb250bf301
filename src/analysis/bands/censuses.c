#include "analysis/bands/censuses.h"

#include "analysis/bands/live.h"
#include "analysis/bands/stacking.h"
#include "profile/rts.h"

static char *why_no_census(const Profile *profile)
{
    const Origin *origin = &profile->origin;
    const bool has_rows = samples_row_count(profile->censuses) > 0;
    if (has_rows && origin->rts_filter != NULL && origin->breakdown == BREAKDOWN_RETAINER) {
        return g_strdup_printf(
            "every census is empty; either the filter %s matches only threads, stacks or pinned "
            "objects, which have no retainer, or it is too tight",
            origin->rts_filter);
    }
    if (has_rows && origin->rts_filter != NULL) {
        return g_strdup_printf(
            "every census is empty; the runtime's filter %s may be too tight, so loosen it",
            origin->rts_filter);
    }
    if (has_rows) {
        return g_strdup(origin->format == FORMAT_EVENTLOG
                            ? "its censuses have no bands, as with -hb and -hr up to GHC 8.8; use "
                              "the run's .hp file"
                            : "every census is empty; if the run had a filter, as in +RTS -hcNAME, "
                              "it may be too tight");
    }
    if (origin->other_runtime != NULL) {
        return g_strdup_printf("it is the eventlog of another runtime (%s), which takes no heap "
                               "census; give a log of a program that GHC built",
                               origin->other_runtime);
    }
    if (profile->being_written) {
        return origin->format == FORMAT_HP
                   ? g_strdup("no census has come yet")
                   : rts_flush_advice(origin, "no census has come yet, since the runtime buffers "
                                              "the eventlog; follow the run's .hp file");
    }
    if (origin->state == STATE_DAMAGED) {
        return g_strdup("it is damaged, and no whole census is left; use another copy, or the "
                        "run's other log (.hp or .eventlog)");
    }
    if (origin->state == STATE_UNFINISHED) {
        return origin->format == FORMAT_HP
                   ? g_strdup("it is cut short before its first whole census; copy it again, or "
                              "let the program run longer")
                   : rts_flush_advice(origin, "it is cut short before any census was flushed, as "
                                              "when a program is killed; use the run's .hp file");
    }
    if (origin->format == FORMAT_HP) {
        return g_strdup("it holds no census: the run was shorter than the sampling interval, or "
                        "was not profiled; run with +RTS -hT -i0.001");
    }
    if (profile->heap_profile_started) {
        return g_strdup("it holds no census: the run was shorter than the sampling interval; "
                        "sample more often, as with +RTS -i0.001");
    }
    return g_strdup(origin->profiling_build
                        ? "it holds no heap census; add -hc or -hT to the program's +RTS options"
                        : "it holds no heap census; add -hT to the program's +RTS options, or "
                          "build it with -prof and add -hc");
}

static char *why_no_overlay(const Answer *answer, Gauge gauge)
{
    if (gauge == GAUGE_RESIDENT) {
        return g_strdup("the resident size was not sampled for this log; sample it with --run, or "
                        "with --follow --pid PID");
    }
    char *why = rts_why_not_logged(&answer->origin, 'g');
    if (why == NULL && answer->clock.kind == CLOCK_CENSUS) {
        return g_strdup("the censuses have no usable times to line them up with");
    }
    if (why == NULL) {
        return g_strdup(gauge == GAUGE_BLOCKS && answer->origin.before_9_2
                            ? "they need GHC 9.2 or later"
                            : "no garbage collection in the window recorded one");
    }
    return why;
}

static void warn_of_cut_names(Answer *answer)
{
    for (guint i = 0; i < answer->bands->len; i++) {
        const Band *band = &series_at(answer->bands, i)->name;
        if (band->cut) {
            answer_warn(answer,
                        answer->origin.breakdown == BREAKDOWN_RETAINER ? WARNING_RETAINERS_CUT
                                                                       : WARNING_NAMES_CUT,
                        DETAILS(band_label(band)));
            return;
        }
    }
}

/* The line that the answer goes by, unless the user has asked for every reading of it. */
static void add_live_line(const Timeline *timeline, Answer *answer)
{
    if (!answer_goes_by_live(answer) || timeline->query->overlay[GAUGE_LIVE]) {
        return;
    }
    const size_t bytes = answer->count * sizeof(double);
    const Overlay line = {GAUGE_NAMES[GAUGE_LIVE].key,
                          GAUGE_NAMES[GAUGE_LIVE].label,
                          "as the runtime counts it",
                          answer->count,
                          g_memdup2(answer->times, bytes),
                          g_memdup2(answer->seconds, bytes),
                          g_memdup2(answer->live.values, answer->count * sizeof(uint64_t)),
                          answer->live.peak};
    g_array_append_val(answer->overlays, line);
}

static void add_overlays(const Timeline *timeline, Answer *answer)
{
    for (Gauge gauge = GAUGE_COUNT; gauge-- > 0;) {
        if (!timeline->query->overlay[gauge]) {
            continue;
        }
        const GaugeNames *names = &GAUGE_NAMES[gauge];
        g_autoptr(GArray) readings = trace_sorted(&timeline->profile->gauges[gauge]);
        if (answer->clock.kind == CLOCK_CENSUS ||
            !timeline_add_overlay(timeline, answer,
                                  (Overlay){.key = names->key, .label = names->label}, readings)) {
            g_autofree char *why = why_no_overlay(answer, gauge);
            answer_warn(answer, WARNING_NO_OVERLAY, DETAILS(names->key, why));
        }
    }
}

bool censuses_fill(const Timeline *timeline, Answer *answer, GError **error)
{
    const Profile *profile = timeline->profile;
    if (samples_entry_count(profile->censuses) == 0) {
        g_autofree char *why = why_no_census(profile);
        return error_set(error, ERROR_NO_DATA, "%s", why);
    }
    if (profile->census_times_false) {
        answer_note(answer, NOTE_FALSE_TIMES, NULL);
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
        answer_note(answer, NOTE_RUNTIME_FILTER, profile->origin.rts_filter);
    }
    warn_of_cut_names(answer);
    live_fill(timeline, answer);
    add_overlays(timeline, answer);
    add_live_line(timeline, answer);
    return true;
}
