#include "analysis/advice/stalls.h"

#include "base/limits.h"
#include "profile/rts.h"

/* A shorter wait is what the system's scheduler causes now and then. */
static const Nanos NOTABLE_WAIT = 20 * UINT64_C(1000000);
static const Nanos NOTABLE_IDLE_TIME = 50 * UINT64_C(1000000);
enum { NOTABLE_IDLE_COUNT = 3 };

/* An idle collection comes at least +RTS -I after the one before, with the nursery not yet full.
 * One that took a census may have been forced for that, and the one at exit is the last. */
GArray *idle_collections(const Profile *profile)
{
    GArray *idle = g_array_new(FALSE, FALSE, sizeof(LateCollection));
    const double delay = rts_idle_delay(&profile->origin);
    if (delay == 0 || profile->heap_profile_started) {
        return idle;
    }
    const GArray *all = profile->late_collections;
    const Nanos at_exit = profile->origin.state == STATE_COMPLETE
                              ? trace_latest_time(&profile->collections)
                              : UINT64_MAX;
    for (guint i = 0; i < all->len; i++) {
        const LateCollection *late = &g_array_index(all, LateCollection, i);
        if ((double)late->gap >= 0.9 * delay * NANOS_PER_SECOND && late->time < at_exit &&
            (double)late->allocated < 0.9 * (double)profile->process.allocation_area) {
            g_array_append_vals(idle, late, 1);
        }
    }
    return idle;
}

static bool is_shown(const Timeline *timeline, Nanos time)
{
    return timeline_holds(timeline, clock_reading(timeline->clock, time));
}

static Remark waits_in(const Timeline *timeline)
{
    const GArray *groups = timeline->profile->waits.groups;
    Remark waits = {0};
    for (guint i = 0; groups != NULL && i < groups->len; i++) {
        const PauseGroup *group = &g_array_index(groups, PauseGroup, i);
        if (is_shown(timeline, group->time)) {
            waits.size = MIN(waits.size + group->total, LIMIT_TOTAL);
            waits.beside = MAX(waits.beside, group->longest);
        }
    }
    waits.made = waits.beside >= NOTABLE_WAIT;
    return waits;
}

static Remark idleness_in(const Timeline *timeline)
{
    g_autoptr(GArray) all = idle_collections(timeline->profile);
    Remark idle = {0};
    for (guint i = 0; i < all->len; i++) {
        const LateCollection *late = &g_array_index(all, LateCollection, i);
        if (is_shown(timeline, late->time)) {
            idle.size++;
            idle.beside = MIN(idle.beside + late->length, LIMIT_TOTAL);
        }
    }
    idle.made = idle.size >= NOTABLE_IDLE_COUNT && idle.beside >= NOTABLE_IDLE_TIME;
    return idle;
}

void remark_on_stalls(const Timeline *timeline, Answer *answer)
{
    answer->remarks[REMARK_GC_WAITS] = waits_in(timeline);
    answer->remarks[REMARK_IDLE_GC] = idleness_in(timeline);
}
