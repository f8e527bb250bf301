#include "run/inputs/snapshots.h"

#include "process/inspect.h"
#include "process/system.h"
#include "process/tracee.h"

#include <math.h>

static const double MOST_STOPPED = 0.05;
static const double LONGEST_GAP = 2; /* in seconds */
/* Snapshots thin out as time goes on, so that a short run has many and a long one not too many. */
static const double SHORTEST_REST = 0.01, LONGEST_IDLE_REST = 2, REST_PER_SECOND = 0.02;
/* The tree of holders is rebuilt only when the heap passes its last peak by 1/NEW_PEAK_SHARE. */
enum { NEW_PEAK_SHARE = 50 };

struct Snapshots {
    uint32_t pid;
    Tracee *tracee;
    HeapReader *reader;
    Builder *builder;
    bool with_holders;
    size_t count;
    int64_t began, last_began; /* on the monotonic clock */
    double first_cpu;          /* its CPU seconds at the first snapshot */
    int64_t failing_since;     /* when the tries that have failed in a row began; else 0 */
    double paused;             /* in seconds */
    SnapshotSizes sizes;       /* of the last try */
    GError *failure;           /* of the last try */
};

Snapshots *snapshots_open(uint32_t pid, unsigned threads, bool with_holders, GError **error)
{
    Tracee *tracee = tracee_open(pid, threads, error);
    if (tracee == NULL) {
        return NULL;
    }
    const Snapshots snapshots = {
        pid,
        tracee,
        heap_reader_new(tracee_view(tracee), threads, system_free_memory()),
        builder_new(FORMAT_PROCESS),
        with_holders,
        .began = g_get_monotonic_time()};
    Profile *profile = builder_profile(snapshots.builder);
    g_auto(GStrv) words = g_strdupv(tracee_command(tracee));
    g_autofree char *path = words[0];
    words[0] = g_path_get_basename(path);
    origin_set_command(&profile->origin, profile->text, (const char *const *)words);
    profile->origin.breakdown = BREAKDOWN_CLOSURE_TYPE;
    profile->heap_profile_started = true;
    return g_memdup2(&snapshots, sizeof snapshots);
}

static void add_band(void *builder, Bytes name, uint64_t bytes)
{
    builder_add_band(builder, IDENTITY_LABEL, name, bytes);
}

static void add_census(Snapshots *snapshots, Nanos time, const SnapshotSizes *sizes)
{
    Profile *profile = builder_profile(snapshots->builder);
    heap_reader_census(snapshots->reader, add_band, snapshots->builder);
    builder_commit_census(snapshots->builder, time, time);
    trace_add(&profile->gauges[GAUGE_LIVE], time, sizes->live);
    trace_add(&profile->gauges[GAUGE_HEAP], time, sizes->heap_size);
    const uint64_t resident = 1024 * system_status(snapshots->pid, "RssAnon");
    if (resident > 0) {
        trace_add(&profile->gauges[GAUGE_RESIDENT], time, resident);
    }
    const double cpu_seconds = inspect_cpu_seconds(snapshots->pid);
    if (snapshots->count == 0) {
        snapshots->first_cpu = cpu_seconds;
    }
    profile->process.cpu_seconds =
        fmax(profile->process.cpu_seconds, cpu_seconds - snapshots->first_cpu);
    profile->end = time;
    snapshots->count++;
}

static void keep_holders_at_peak(Snapshots *snapshots, Nanos time, uint64_t live)
{
    Profile *profile = builder_profile(snapshots->builder);
    const uint64_t peak = profile->holders != NULL ? profile->holders->live : 0;
    Holders *holders = live > peak + peak / NEW_PEAK_SHARE
                           ? heap_reader_holders(snapshots->reader, &snapshots->failure)
                           : NULL;
    if (holders != NULL) {
        holders_free(profile->holders);
        profile->holders = holders;
        profile->holders_time = time;
    }
    if (profile->holders != NULL) {
        profile->holders->chosen_from = snapshots->count;
    }
}

bool snapshots_take(Snapshots *snapshots)
{
    g_clear_error(&snapshots->failure);
    snapshots->last_began = g_get_monotonic_time();
    const Nanos time = (Nanos)(NANOS_PER_SECOND * snapshots_seconds(snapshots));
    SnapshotSizes sizes;
    if (heap_reader_take(snapshots->reader, &sizes, &snapshots->failure)) {
        add_census(snapshots, time, &sizes);
    }
    if (snapshots->failure == NULL && snapshots->with_holders) {
        keep_holders_at_peak(snapshots, time, sizes.live);
    }

    if (snapshots->failure == NULL) {
        snapshots->failing_since = 0;
    } else if (snapshots->failing_since == 0) {
        snapshots->failing_since = snapshots->last_began;
    }
    snapshots->sizes = sizes;
    snapshots->paused += sizes.paused;
    return !snapshots_process_is_gone(snapshots) &&
           (snapshots->failure == NULL || error_is(snapshots->failure, ERROR_NO_DATA));
}

double snapshots_rest(const Snapshots *snapshots)
{
    const int64_t now = g_get_monotonic_time();
    const double idle = CLAMP(REST_PER_SECOND * (double)(now - snapshots->began) / 1e6,
                              SHORTEST_REST, LONGEST_IDLE_REST);
    return fmax(fmax(snapshots->sizes.paused / MOST_STOPPED, idle) -
                    (double)(now - snapshots->last_began) / 1e6,
                0);
}

HeapReader *snapshots_reader(const Snapshots *snapshots)
{
    return snapshots->reader;
}

SnapshotSizes snapshots_sizes(const Snapshots *snapshots)
{
    return snapshots->sizes;
}

double snapshots_seconds(const Snapshots *snapshots)
{
    return fmax((double)(g_get_monotonic_time() - snapshots->began) / 1e6 - snapshots->paused, 0);
}

size_t snapshots_count(const Snapshots *snapshots)
{
    return snapshots->count;
}

bool snapshots_process_is_gone(const Snapshots *snapshots)
{
    return tracee_is_gone(snapshots->tracee);
}

const char *snapshots_name(const Snapshots *snapshots)
{
    return tracee_command(snapshots->tracee)[0];
}

Builder *snapshots_builder(const Snapshots *snapshots)
{
    return snapshots->builder;
}

/* True if failures have left a part of the run unseen. A try that fails only because the process
 * ends leaves none. */
static bool has_gap(const Snapshots *snapshots)
{
    return snapshots->failure != NULL &&
           ((!error_is(snapshots->failure, ERROR_NO_DATA) &&
             !snapshots_process_is_gone(snapshots)) ||
            (double)(g_get_monotonic_time() - snapshots->failing_since) / 1e6 > LONGEST_GAP);
}

Profile *snapshots_finish(Snapshots *snapshots, bool launched, GError **error)
{
    const bool broke_off = has_gap(snapshots);
    g_autoptr(Profile) profile = builder_finish(snapshots->builder, error);
    if (profile != NULL && (snapshots->count == 0 || broke_off)) {
        const bool has_cause = snapshots->failure != NULL && (broke_off || !launched);
        error_set(error, ERROR_INPUT, "%s",
                  has_cause ? snapshots->failure->message : "it ended before its heap was read");
        g_clear_pointer(&profile, profile_free);
    }
    g_clear_error(&snapshots->failure);
    heap_reader_free(snapshots->reader);
    tracee_free(snapshots->tracee);
    g_free(snapshots);
    return g_steal_pointer(&profile);
}
