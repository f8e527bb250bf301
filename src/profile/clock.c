#include "profile/clock.h"

#include "base/limits.h"

#include <math.h>

const char *const CLOCK_NAMES[] = {"program", "wall", "mutator", "allocation", "census", NULL};
const char *const CENSUS_COST_NAMES[] = {"none", "dump", "walk", NULL};

typedef struct {
    Nanos start, end;
    Nanos removed_before;
} Pause;

struct Clock {
    ClockFacts facts;
    GArray *pauses; /* disjoint, in order */
    const Samples *censuses;
    Forgotten forgotten;
    GArray *allocated; /* of Reading: the running total, in time order; NULL on other clocks */
};

/* What the GC events say about the collection in which a census ran. */
typedef struct {
    bool found;
    Nanos start, end;
    Nanos last_done;
} Collection;

static void add_pause(Clock *clock, Nanos start, Nanos end)
{
    const Pause pause = {MAX(start, clock->forgotten.until), end, 0};
    if (end > pause.start) {
        g_array_append_val(clock->pauses, pause);
    }
}

/* How many of the `items` are earlier than `time`. They are in order, and begin with their time. */
static size_t count_before(const void *items, size_t count, size_t item_size, Nanos time)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_by_time((const char *)items + middle * item_size, &time) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t first_row_from(const Samples *censuses, Nanos time)
{
    return count_before(samples_rows(censuses), samples_row_count(censuses), sizeof(Row), time);
}

/* Finds each census's collection. The traces are streamed, as they can have millions of them. */
static Collection *find_collections(const Profile *profile)
{
    const size_t count = samples_row_count(profile->censuses);
    const Row *rows = samples_rows(profile->censuses);
    Collection *around = g_new0(Collection, count + 1);
    for (TraceCursor gc = trace_start(&profile->collections); trace_next(&gc);) {
        const Nanos start = gc.reading.time;
        const Nanos end = start + gc.reading.value;
        const size_t row = first_row_from(profile->censuses, start);
        if (row < count && rows[row].time <= end) {
            around[row].start = around[row].found ? MIN(around[row].start, start) : start;
            around[row].end = MAX(around[row].end, end);
            around[row].found = true;
        }
    }
    for (TraceCursor done = trace_start(&profile->gc_done); trace_next(&done);) {
        Collection *next = &around[first_row_from(profile->censuses, done.reading.time)];
        next->last_done = MAX(next->last_done, done.reading.time);
    }
    return around;
}

/* The runtime walks the heap between its last GC_DONE and the first event of the sample. A
 * biography is written at exit, with the time at which each walk began; there the pause lasts to
 * the end of the collection. */
static void pause_for_censuses(Clock *clock, const Profile *profile)
{
    g_autofree Collection *around = find_collections(profile);
    const Row *rows = samples_rows(profile->censuses);
    const bool biography = profile->origin.breakdown == BREAKDOWN_BIOGRAPHY;
    for (size_t i = 0; i < samples_row_count(profile->censuses); i++) {
        if (around[i].found && around[i].last_done >= around[i].start) {
            add_pause(clock, biography ? rows[i].time : around[i].last_done,
                      biography ? around[i].end : rows[i].written);
            clock->facts.census = CENSUS_COST_WALK;
        } else {
            add_pause(clock, rows[i].time, rows[i].written);
            clock->facts.census = MAX(clock->facts.census, CENSUS_COST_DUMP);
        }
    }
}

/* Sorts the pauses and merges those that overlap. Returns their total length. */
static Nanos merge_pauses(GArray *pauses)
{
    g_array_sort(pauses, compare_by_time);
    Nanos removed = 0;
    guint kept = 0;
    for (guint i = 0; i < pauses->len;) {
        Pause merged = g_array_index(pauses, Pause, i);
        for (; i < pauses->len && g_array_index(pauses, Pause, i).start <= merged.end; i++) {
            merged.end = MAX(merged.end, g_array_index(pauses, Pause, i).end);
        }
        merged.removed_before = removed;
        removed += merged.end - merged.start;
        g_array_index(pauses, Pause, kept++) = merged;
    }
    g_array_set_size(pauses, kept);
    return removed;
}

/* The last of the sorted `readings` that is no later than `time`; all zero if there is none. */
static Reading last_reading_by(const GArray *readings, Nanos time)
{
    const size_t count = count_before(readings->data, readings->len, sizeof(Reading), time + 1);
    return count > 0 ? g_array_index(readings, Reading, count - 1) : (Reading){0};
}

/* Of Reading: the running total of allocation. The runtime reports it as a collection ends, after
 * any census in it, so each reading is moved back to the start of its collection. */
static GArray *total_allocation(const Profile *profile)
{
    g_autoptr(GArray) collections = trace_sorted(&profile->collections);
    GArray *readings = trace_sorted(&profile->allocations);
    uint64_t total = profile->forgotten.allocated;
    for (guint i = 0; i < readings->len; i++) {
        Reading *reading = &g_array_index(readings, Reading, i);
        total = MIN(total + reading->value, LIMIT_TOTAL);
        *reading = (Reading){last_reading_by(collections, reading->time).time, total};
    }
    return readings;
}

Clock *clock_new(const Profile *profile, ClockKind wanted)
{
    Clock *clock = g_new0(Clock, 1);
    clock->pauses = g_array_new(FALSE, FALSE, sizeof(Pause));
    clock->censuses = profile->censuses;
    clock->forgotten = profile->forgotten;
    if (profile->origin.format == FORMAT_HP || wanted == CLOCK_CENSUS) {
        const ClockKind own = profile_has_hp_clock(profile) ? CLOCK_MUTATOR : CLOCK_WALL;
        clock->facts.kind = wanted == CLOCK_CENSUS ? wanted : own;
        return clock;
    }
    if (profile->origin.format == FORMAT_PROCESS) { /* its times leave out our pauses already */
        clock->facts.kind = CLOCK_PROGRAM;
        return clock;
    }
    const bool unsupported = wanted == CLOCK_MUTATOR && profile->collections.count == 0;
    clock->facts.kind = unsupported ? CLOCK_PROGRAM : wanted;
    if (clock->facts.kind != CLOCK_WALL && !profile->census_times_false) {
        pause_for_censuses(clock, profile);
    }
    if (wanted == CLOCK_ALLOCATION) {
        clock->allocated = total_allocation(profile);
    }
    if (clock->facts.kind == CLOCK_MUTATOR) {
        for (TraceCursor gc = trace_start(&profile->collections); trace_next(&gc);) {
            add_pause(clock, gc.reading.time, gc.reading.time + gc.reading.value);
        }
    }
    /* All the time that was removed from the forgotten start of the log counts as one pause. */
    if (clock->facts.kind != CLOCK_WALL && profile->forgotten.until > 0) {
        const Nanos length = clock->facts.kind == CLOCK_MUTATOR ? profile->forgotten.in_collections
                                                                : profile->forgotten.in_censuses;
        g_array_append_vals(clock->pauses, &(Pause){0, length, 0}, 1);
    }
    clock->facts.removed = (double)merge_pauses(clock->pauses) / NANOS_PER_SECOND;
    return clock;
}

void clock_free(Clock *clock)
{
    g_array_unref(clock->pauses);
    g_clear_pointer(&clock->allocated, g_array_unref);
    g_free(clock);
}

ClockFacts clock_facts(const Clock *clock)
{
    return clock->facts;
}

/* The last pause to start by `time`, which is on this clock if `mapped` and otherwise wall time. */
static Pause last_pause_by(const Clock *clock, Nanos time, bool mapped)
{
    guint low = 0;
    for (guint high = clock->pauses->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        const Pause *pause = &g_array_index(clock->pauses, Pause, middle);
        if (pause->start - (mapped ? pause->removed_before : 0) <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? g_array_index(clock->pauses, Pause, low - 1) : (Pause){0};
}

double clock_reading(const Clock *clock, Nanos wall)
{
    if (clock->facts.kind == CLOCK_CENSUS) {
        return (double)first_row_from(clock->censuses, wall + 1);
    }
    if (clock->allocated != NULL) {
        return (double)last_reading_by(clock->allocated, wall).value;
    }
    const Pause pause = last_pause_by(clock, wall, false);
    const Nanos removed = pause.removed_before + (MIN(wall, pause.end) - pause.start);
    return (double)(wall - removed) / NANOS_PER_SECOND;
}

Nanos clock_wall_time(const Clock *clock, double reading)
{
    if (clock->allocated != NULL) {
        for (guint i = 0; i < clock->allocated->len; i++) {
            const Reading *total = &g_array_index(clock->allocated, Reading, i);
            if ((double)total->value > reading) {
                return MAX(total->time, 1U) - 1;
            }
        }
        return LIMIT_TIME;
    }
    const Nanos time = (Nanos)llround(fmin(reading * NANOS_PER_SECOND, (double)LIMIT_TIME));
    const Pause pause = last_pause_by(clock, time, true);
    return time + pause.removed_before + (pause.end - pause.start);
}

static void add_corner(GArray *corners, Nanos time)
{
    if (corners->len == 0 || time > g_array_index(corners, Nanos, corners->len - 1)) {
        g_array_append_val(corners, time);
    }
}

GArray *clock_corners(const Clock *clock)
{
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(Nanos));
    add_corner(corners, 0);
    for (guint i = 0; clock->allocated != NULL && i < clock->allocated->len; i++) {
        add_corner(corners, g_array_index(clock->allocated, Reading, i).time);
    }
    for (guint i = 0; clock->allocated == NULL && i < clock->pauses->len; i++) {
        add_corner(corners, g_array_index(clock->pauses, Pause, i).start);
        add_corner(corners, g_array_index(clock->pauses, Pause, i).end);
    }
    return corners;
}

bool clock_parse(ClockKind kind, const char *text, double *reading)
{
    uint64_t bytes = 0;
    if (kind != CLOCK_ALLOCATION) {
        return parse_seconds(text, reading);
    }
    const bool valid = parse_size(text, &bytes);
    if (valid) {
        *reading = (double)bytes;
    }
    return valid;
}
