#include "analysis/advice/remarks.h"

#include "profile/names/ghc_names.h"
#include "profile/rts.h"

#include <math.h>

/* The runtime takes memory a megablock at a time, so less than one is nothing to remark on. */
static const double MEGABLOCK = 1024 * 1024;
static const double BLOCK = 4096;
/* At its default settings a collector holds up to three times the live data, and a profiled build's
 * headers can double an object. Past four times, something else is at work. */
static const double MOST_OVERHEAD = 4;

/* A program has worked between two censuses if it allocated this many bytes: more than an idle
 * server's timer ticks do, and less than the smallest pace. */
enum { LEAST_WORK = 12 * 1024 };
/* A .hp file's clock counts only work. An idle program does less than this between censuses. */
static const double IDLE_SECONDS = 0.001;

RemarkNames remark_names(RemarkCode code)
{
    static const RemarkNames NAMES[REMARK_CODE_COUNT] = {
        [REMARK_CENSUS_MISSES_HEAP] = {"census-misses-heap", "bytes", "beside_bytes"},
        [REMARK_HEAP_SIZE_GROWS] = {"heap-size-grows", "bytes", "beside_bytes"},
        [REMARK_FRAGMENTED] = {"fragmented", "bytes", "beside_bytes"},
        [REMARK_OUTSIDE_HEAP] = {"outside-heap", "bytes", "beside_bytes"},
        [REMARK_NO_WORK] = {"no-work", "bytes", "beside_bytes"},
        [REMARK_CENSUS_EXCEEDS_HEAP] = {"census-exceeds-heap", "bytes", "beside_bytes"},
        [REMARK_GC_WAITS] = {"gc-waits", "total_ns", "max_ns"},
        [REMARK_IDLE_GC] = {"idle-gc", "collections", "total_ns"}};
    return NAMES[code];
}

/* A gauge's highest reading in each of some equal stretches of the window. An empty stretch takes
 * the value of the one before it, or at the start that of the first with a reading. */
typedef struct {
    uint64_t values[GROWTH_BUCKETS];
    bool read;
} Outline;

static Outline outline_of(const Trace *gauge, Nanos from, Nanos to)
{
    Outline outline = {{0}, false};
    for (TraceCursor step = trace_start(gauge); trace_next(&step);) {
        if (step.reading.time >= from && step.reading.time <= to) {
            uint64_t *value =
                &outline.values[(step.reading.time - from) / ((to - from) / GROWTH_BUCKETS + 1)];
            *value = MAX(*value, step.reading.value);
            outline.read = true;
        }
    }
    for (size_t i = 1; i < GROWTH_BUCKETS; i++) {
        if (outline.values[i] == 0) {
            outline.values[i] = outline.values[i - 1];
        }
    }
    for (size_t i = GROWTH_BUCKETS - 1; i-- > 0;) {
        if (outline.values[i] == 0) {
            outline.values[i] = outline.values[i + 1];
        }
    }
    return outline;
}

static double highest_of(const Outline *outline)
{
    return (double)outline->values[values_highest_index(outline->values, GROWTH_BUCKETS)];
}

static Trend trend_of(const Outline *outline)
{
    static const double NO_TIMES[GROWTH_BUCKETS] = {0};
    GrowthPlan plan;
    growth_plan(&plan, NO_TIMES, GROWTH_BUCKETS);
    const Envelope envelope = envelope_of(&plan, outline->values);
    return growth_judge(&plan, &envelope, &envelope).trend;
}

/* The most resident memory that the runtime's eventlog buffers can take: 2 MiB for each capability
 * and for one shared buffer, but no more than was logged. */
static double buffer_bytes(const ProcessFacts *process)
{
    const double room = 2 * MEGABLOCK * (process->capabilities + 1);
    return process->log_bytes > 0 ? fmin(room, (double)process->log_bytes) : room;
}

/* Makes REMARK_OUTSIDE_HEAP if resident memory outgrows the peak so far of heap size plus live
 * data: freed memory can stay resident, and a collection copies the live data. A .hp file has
 * neither figure, so its peak census is used. */
static void remark_on_resident(const Profile *profile, Nanos from, Nanos to, Answer *answer)
{
    Outline resident = outline_of(&profile->gauges[GAUGE_RESIDENT], from, to);
    const Outline heap = outline_of(&profile->gauges[GAUGE_HEAP], from, to);
    const Outline live = outline_of(&profile->gauges[GAUGE_LIVE], from, to);
    const Remark remark = {true, (uint64_t)highest_of(&resident), (uint64_t)highest_of(&heap)};
    uint64_t held = 0;
    for (size_t i = 0; i < GROWTH_BUCKETS; i++) {
        const size_t next = MIN(i + 1, GROWTH_BUCKETS - 1U);
        held = MAX(held, heap.values[next] + live.values[next]);
        resident.values[i] -= MIN(resident.values[i], held);
    }
    const size_t eighth = GROWTH_BUCKETS / 8;
    const double rise = (double)resident.values[7 * eighth] - (double)resident.values[eighth];
    const double least = buffer_bytes(&profile->process) + MEGABLOCK +
                         (heap.read ? 0 : MOST_OVERHEAD * ((double)answer->peak + MEGABLOCK));
    if ((heap.read || answer->of_censuses) && rise > least &&
        trend_of(&resident) >= TREND_UNDECIDED) {
        answer->remarks[REMARK_OUTSIDE_HEAP] = remark;
    }
}

/* The time of the gauge's peak if that is in the last quarter, or else `to`. A short run spends a
 * good part of its time exiting, when memory no longer rises. */
static Nanos end_of_rise(const Trace *gauge, Nanos from, Nanos to)
{
    Reading highest = {0};
    for (TraceCursor step = trace_start(gauge); trace_next(&step);) {
        if (step.reading.time <= to && step.reading.value > highest.value) {
            highest = step.reading;
        }
    }
    return highest.time >= to - (to - from) / 4 ? highest.time : to;
}

void remark_on_sizes(const Timeline *timeline, Answer *answer)
{
    const Profile *profile = timeline->profile;
    Nanos from = 0;
    Nanos to = 0;
    timeline_wall_window(timeline, &from, &to);
    const Outline heap = outline_of(&profile->gauges[GAUGE_HEAP], from, to);
    const Outline live = outline_of(&profile->gauges[GAUGE_LIVE], from, to);
    const double rise =
        trend_of(&heap) == TREND_GROWING ? highest_of(&heap) - (double)heap.values[0] : 0;
    if (profile->gauges[GAUGE_RESIDENT].count > 0 &&
        answer->origin.breakdown != BREAKDOWN_RETAINER) { /* -hr mallocs as the heap grows */
        remark_on_resident(profile, from, end_of_rise(&profile->gauges[GAUGE_RESIDENT], from, to),
                           answer);
    }
    const double live_rise = highest_of(&live) - (double)live.values[0];
    if (live.read && rise > MOST_OVERHEAD * (live_rise + MEGABLOCK) && rise > highest_of(&live)) {
        answer->remarks[REMARK_HEAP_SIZE_GROWS] =
            (Remark){true, (uint64_t)rise, (uint64_t)highest_of(&live)};
    }
}

/* Before GHC 9.2 a census counts each pinned block whole. About one block for each ByteString means
 * that the strings are that large, or that each keeps a whole block alive. */
static void remark_on_pinned_blocks(Answer *answer)
{
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    double arrays = 0;
    double strings = 0;
    for (guint i = 0; i < all->len; i++) {
        const Series *band = all->pdata[i];
        const double bytes = ghc_byte_string_bytes(&band->name);
        arrays += ghc_object_kind(&band->name) == OBJECT_BYTES ? (double)band->at_peak : 0;
        strings += bytes > 0 ? (double)band->at_peak / bytes : 0;
    }
    if (arrays >= MEGABLOCK && arrays >= strings * BLOCK / MOST_OVERHEAD &&
        arrays <= (strings + 1) * BLOCK + MEGABLOCK / MOST_OVERHEAD) {
        answer->remarks[REMARK_FRAGMENTED] = (Remark){true, (uint64_t)arrays, 0};
    }
}

static void remark_on_allocation(const Timeline *timeline, Answer *answer)
{
    const Samples *censuses = timeline->profile->censuses;
    const Row *rows = samples_rows(censuses) + timeline_first_row(timeline, censuses);
    g_autoptr(GArray) steps = trace_sorted(&timeline->profile->allocations);
    uint64_t all = 0;
    size_t busy = 0;
    for (size_t i = 0, next = 0; i < answer->count; i++) {
        uint64_t bytes = 0;
        while (next < steps->len && g_array_index(steps, Reading, next).time <= rows[i].time) {
            bytes += g_array_index(steps, Reading, next++).value;
        }
        busy += bytes >= LEAST_WORK;
        all += i > 0 ? bytes : 0;
    }
    if (busy < GROWTH_MIN_CENSUSES / 2 || (double)all < MEGABLOCK / 4) {
        answer->remarks[REMARK_NO_WORK] = (Remark){true, all, 0};
    }
}

/* A process is idle if it uses under a quarter of the time, and no more CPU seconds than these: to
 * start, and to be stopped and resumed. */
static const double IDLE_CPU = 0.03, CPU_PER_SNAPSHOT = 0.0003;

/* Remarks on an idle program. With too few censuses the leak rule gives no verdict anyway. */
static void remark_on_work(const Timeline *timeline, Answer *answer)
{
    if (answer->count < GROWTH_MIN_CENSUSES) {
        return;
    }
    if (timeline->profile->allocations.count >= answer->count) {
        remark_on_allocation(timeline, answer);
        return;
    }
    const size_t middle = answer->count / 2;
    const size_t last = answer->count - 1;
    const double *seconds = answer_seconds(answer);
    if (answer->origin.format == FORMAT_PROCESS) {
        const double idle = IDLE_CPU + CPU_PER_SNAPSHOT * (double)answer->count;
        answer->remarks[REMARK_NO_WORK].made =
            timeline->profile->process.cpu_seconds < fmin(idle, (seconds[last] - seconds[0]) / 4);
        return;
    }
    if (answer->origin.format == FORMAT_HP && !answer->origin.paced &&
        answer->totals[middle] == answer->totals[last] &&
        seconds[last] - seconds[0] < IDLE_SECONDS * (double)last) {
        answer->remarks[REMARK_NO_WORK] = (Remark){true, 0, 0};
    }
}

void remark_on_censuses(const Timeline *timeline, Answer *answer)
{
    const Origin *origin = &answer->origin;
    if (timeline->profile->census_times_false) {
        return;
    }
    remark_on_work(timeline, answer);
    if (origin->before_9_2 && origin->rts_filter == NULL && !query_filters_bands(timeline->query)) {
        remark_on_pinned_blocks(answer);
    }
}
