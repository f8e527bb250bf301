#include "analysis/stored/replay.h"

#include "base/limits.h"

#include <math.h>

static Nanos nanos_of(double seconds)
{
    return (Nanos)llround(fmin(seconds * NANOS_PER_SECOND, (double)LIMIT_TIME));
}

Profile *replay_profile(const Answer *answer)
{
    Profile *profile = profile_new(answer->origin.format);
    profile->origin = answer->origin;
    profile->resident_cut = answer->coverage.resident_cut;
    profile->census_times_false = answer->clock.kind == CLOCK_CENSUS;
    warnings_copy(profile->warnings, answer->warnings, NULL);
    for (guint band = 0; band < answer->bands->len; band++) {
        g_array_append_val(profile->bands, series_at(answer->bands, band)->name);
    }
    for (size_t i = 0; i < answer->count; i++) {
        profile->end = nanos_of(answer_seconds(answer)[i]);
        for (guint band = 0; band < answer->bands->len; band++) {
            samples_add(profile->censuses, band, series_at(answer->bands, band)->values[i]);
        }
        samples_commit_row(profile->censuses, profile->end, profile->end);
        trace_add(&profile->collections, profile->end, 0);
        if (answer->live.values != NULL) {
            trace_add(&profile->gauges[GAUGE_LIVE], profile->end, answer->live.values[i]);
        }
        if (answer->seconds != NULL) {
            trace_add(&profile->allocations, profile->end,
                      (uint64_t)(answer->times[i] - (i > 0 ? answer->times[i - 1] : 0)));
        }
    }
    samples_finish(profile->censuses);
    for (guint i = 0; i < answer->markers->len; i++) {
        const TimedMarker *timed = &g_array_index(answer->markers, TimedMarker, i);
        const Marker marker = {nanos_of(timed->seconds), timed->label, timed->message};
        g_array_append_val(profile->markers, marker);
    }
    return profile;
}
