#include "run/diagnosis/subject.h"

#include "process/inspect.h"
#include "process/system.h"
#include "run/diagnosis/lines_advice.h"
#include "run/diagnosis/report.h"
#include "run/diagnosis/schedule.h"
#include "run/diagnosis/sources.h"
#include "run/inputs/input.h"
#include "run/inputs/snapshots.h"

#include <unistd.h>

/* The runtime reserves this much address space for its heap, unless a limit makes it take less. */
static const uint64_t HEAP_SPACE = (uint64_t)1 << 40;

struct Subject {
    const RunContext *run;
    uint32_t pid;
    bool started;
    char *name, *path, *directory;
    Executable executable;
    Snapshots *snapshots;
    Sightings *sightings;
    Schedule schedule;
    double gauged;           /* when it was last gauged, or had a snapshot taken */
    uint64_t kept, resident; /* at that time */
    double first_cpu;
    bool serves; /* others may be waiting for its answers */
    bool over;
};

Subject *subject_open(const RunContext *run, uint32_t pid, bool started, GError **error)
{
    Snapshots *snapshots = snapshots_open(pid, run->plan->jobs, false, error);
    if (snapshots == NULL) {
        return NULL;
    }
    g_autofree char *link = inspect_executable_link(pid);
    const Subject subject = {run,
                             pid,
                             started,
                             g_path_get_basename(snapshots_name(snapshots)),
                             inspect_executable(pid),
                             inspect_directory(pid),
                             executable_read(link),
                             snapshots,
                             sightings_new(),
                             .first_cpu = inspect_cpu_seconds(pid),
                             .serves = !started || run->plan->launch.load != NULL};
    return g_memdup2(&subject, sizeof subject);
}

void subject_free(Subject *subject)
{
    if (subject->snapshots != NULL) {
        G_GNUC_UNUSED g_autoptr(Profile) unused = snapshots_finish(subject->snapshots, true, NULL);
    }
    g_clear_pointer(&subject->sightings, sightings_free);
    g_free(subject->name);
    g_free(subject->path);
    g_free(subject->directory);
    g_free(subject);
}

const char *subject_name(const Subject *subject)
{
    return subject->name;
}

static void add_sighting(Subject *subject)
{
    const SnapshotSizes sizes = snapshots_sizes(subject->snapshots);
    const ResidentSplit resident = inspect_resident(subject->pid, sizes.address, HEAP_SPACE);
    const Nanos time = builder_profile(snapshots_builder(subject->snapshots))->end;
    Sighting sighting = {(double)time / NANOS_PER_SECOND, sizes.collections, resident.inside,
                         resident.outside,
                         heap_reader_holders(snapshots_reader(subject->snapshots), NULL)};
    GArray *all = subject->sightings->all;
    if (resident.inside == 0 && all->len > 0) { /* it has just ended */
        sighting.heap_resident = sighting_at(subject->sightings, all->len - 1)->heap_resident;
        sighting.outside = sighting_at(subject->sightings, all->len - 1)->outside;
    }
    if (sighting.holders != NULL) {
        g_array_append_val(all, sighting);
        subject->sightings->tail = (Tail){0, 0};
        subject->kept = sizes.kept;
        subject->resident = sighting.heap_resident + sighting.outside;
    }
}

static Vitals vitals_of(const Subject *subject)
{
    return (Vitals){snapshots_seconds(subject->snapshots),
                    inspect_cpu_seconds(subject->pid) - subject->first_cpu,
                    1024 * system_status(subject->pid, "RssAnon")};
}

static void take_snapshot(Subject *subject, Vitals before)
{
    const double our_cpu = inspect_cpu_seconds((uint32_t)getpid());
    const size_t count = snapshots_count(subject->snapshots);
    subject->serves = subject->serves || inspect_listens(subject->pid);
    heap_reader_keep_still(snapshots_reader(subject->snapshots), !subject->serves);
    subject->over = !snapshots_take(subject->snapshots);
    if (snapshots_count(subject->snapshots) > count) {
        add_sighting(subject);
    } else {
        subject->over |= !subject->started && count == 0; /* it is no Haskell program */
    }
    Vitals after = vitals_of(subject);
    subject->gauged = after.seconds;
    after.resident = MAX(after.resident, before.resident);
    schedule_note(&subject->schedule, after, inspect_cpu_seconds((uint32_t)getpid()) - our_cpu);
}

/* The time of a major collection is left out, as nothing can grow in it. It lowers the sizes, so
 * only their rises are summed. */
static void extend_tail(Subject *subject, Vitals now)
{
    if (!schedule_gauge_is_due(subject->gauged, now)) {
        return;
    }
    Tail *tail = &subject->sightings->tail;
    uint64_t kept = 0;
    if (heap_reader_gauge(snapshots_reader(subject->snapshots), &kept)) {
        tail->seconds += now.seconds - subject->gauged;
        tail->grown += MAX(kept - MIN(subject->kept, kept),
                           now.resident - MIN(subject->resident, now.resident));
        subject->kept = kept;
        subject->resident = now.resident;
    }
    subject->gauged = now.seconds;
}

bool subject_look(Subject *subject)
{
    if (subject->over) {
        return false;
    }
    const Vitals now = vitals_of(subject);
    subject->over = now.resident == 0 && snapshots_process_is_gone(subject->snapshots);
    if (subject->over) {
        return false;
    }
    subject->sightings->most_resident = MAX(subject->sightings->most_resident, now.resident);
    if (schedule_is_due(&subject->schedule, now) &&
        (!subject->serves || snapshots_rest(subject->snapshots) <= 0)) {
        take_snapshot(subject, now);
    } else {
        extend_tail(subject, now);
    }
    return !subject->over;
}

bool subject_report(Subject *subject, LaunchFacts facts, Inquiry *inquiry, GError **error)
{
    const RunContext *run = subject->run;
    Profile *profile =
        snapshots_finish(g_steal_pointer(&subject->snapshots), subject->started, error);
    if (profile == NULL) {
        return false;
    }
    origin_set_launch(&profile->origin, facts);
    g_autoptr(Input) input =
        input_of_log(plan_reading(run->plan, run->query), subject->name, profile);
    Sightings *sightings = subject->sightings;
    const char *const folders[] = {".", subject->directory, NULL};
    g_autofree char *beside = g_path_get_dirname(text_or(subject->path, "."));
    sources_look_up(sightings, folders, beside, subject->executable.modified);
    sightings->advice_for_lines =
        text_take(sightings->text, lines_advice(run->plan, &subject->executable));
    if (!inquiry_add_snapshots(inquiry, profile, g_steal_pointer(&subject->sightings),
                               subject->name, run->query, error)) {
        return false;
    }
    report_keep_for_page(run, inquiry, input);
    return true;
}
