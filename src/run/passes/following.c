#include "run/passes/following.h"

#include "input/follower.h"
#include "profile/forget.h"
#include "run/inputs/names.h"
#include "run/inputs/recognise.h"
#include "run/inputs/resident_file.h"
#include "run/inputs/snapshots.h"
#include "run/inputs/table_names.h"
#include "run/passes/pipeline.h"

#include <errno.h>

/* A warm-up looks like a leak until it ends. So a leak must last for LEAK_REFRESHES, and until the
 * censuses have doubled since it was first seen, or grown by LEAK_MOST_CENSUSES. */
enum { LEAK_REFRESHES = 5, LEAK_MOST_CENSUSES = 60 };

/* A refresh waits at least REST_FACTOR times as long as the last one took, and BUSY_PERIODS more
 * periods if there is always more to read. */
enum { REST_FACTOR = 3, BUSY_PERIODS = 3, SPARE_CENSUSES = 4096 };

typedef struct {
    const RunContext *run;
    const Baselines *baselines;
    const char *log;
    GHashTable *failures; /* the texts of those already reported */

    Recorder *recorder;      /* NULL unless a process is sampled */
    const LogWriter *writer; /* NULL unless we started the program */
    Builder *builder;        /* NULL unless a log is being read */
    size_t shown;            /* the value of news_in at the last refresh */
    size_t rows_kept;        /* the censuses left when old ones were last dropped */
    gint64 due;
    bool process_gone, gate_failed;
    unsigned leak_refreshes;
    size_t leak_proven_at; /* the census count at which a leak ends the run */
} Following;

static void warn(const Following *following, WarningCode code)
{
    g_autofree char *text = warning_text(&(Warning){.code = code});
    const Observer *observer = following->run->observer;
    observer->message(
        observer->context,
        &(Message){SEVERITY_WARNING, (char *)names_for_message(following->log), text});
}

static void show_status(const Following *following, const char *status)
{
    const Observer *observer = following->run->observer;
    if (observer->progress != NULL) {
        observer->progress(observer->context,
                           status != NULL ? &(Progress){.status = status} : NULL);
    }
}

/* Drops the messages of a refresh, since only the last pass counts, but warns at once if an output
 * cannot be written. */
static void hear_refresh(void *context, const Message *message)
{
    Following *following = context;
    const Observer *observer = following->run->observer;
    const bool of_output = g_strcmp0(message->file, names_for_message(following->log)) != 0;
    if (message->severity == SEVERITY_FAILURE && of_output &&
        g_hash_table_add(following->failures, g_strdup(message->text))) {
        observer->message(observer->context,
                          &(Message){SEVERITY_WARNING, message->file, message->text});
    }
}

static bool has_failed(const OverviewRow *row, Gate gate)
{
    const Judgement judgement = judgement_of(NULL, row->gates);
    const Verdict *verdict = judgement_on(&judgement, gate);
    return verdict != NULL && verdict->outcome == OUTCOME_FAILED;
}

static bool leak_has_held(Following *following, const OverviewRow *row, size_t censuses)
{
    following->leak_refreshes = has_failed(row, GATE_LEAK) ? following->leak_refreshes + 1 : 0;
    if (following->leak_refreshes == 1) {
        following->leak_proven_at = censuses + MIN(censuses, (size_t)LEAK_MOST_CENSUSES);
    }
    return following->leak_refreshes >= LEAK_REFRESHES && censuses >= following->leak_proven_at;
}

static Input *input_of(const Following *following, Profile *profile)
{
    const RunContext *run = following->run;
    Input *input = input_of_log(plan_reading(run->plan, run->query), following->log, profile);
    if (profile != NULL && following->writer != NULL) {
        origin_set_launch(&profile->origin, (LaunchFacts){.pace = following->writer->pace});
        name_tables_from_program(profile, following->writer->program);
    }
    return input;
}

static size_t censuses_in(const Profile *profile)
{
    return profile->forgotten.censuses + samples_row_count(profile->censuses);
}

/* Rewrites the outputs from the profile so far. False if a gate, or a failed copy, ends the run. */
static bool refresh(Following *following)
{
    Profile *snapshot = builder_snapshot(following->builder);
    if (snapshot == NULL) {
        return false;
    }
    const size_t censuses = censuses_in(snapshot);
    const Observer observer = {following, hear_refresh, NULL, NULL};
    const RunContext run = {following->run->plan, following->run->query, following->run->guard,
                            &observer, STAGE_REFRESH};
    g_autoptr(GPtrArray) results =
        write_outputs(&run, following->baselines, input_of(following, snapshot));
    const OverviewRow *row = ((const InputResult *)results->pdata[0])->row;
    show_status(following, text_or(row->status, text_or(row->error, "following")));
    return !leak_has_held(following, row, censuses) && !has_failed(row, GATE_MAX_PEAK) &&
           !has_failed(row, GATE_MAX_RESIDENT);
}

static void forget_old_censuses(Following *following)
{
    const Plan *plan = following->run->plan;
    Profile *profile = builder_profile(following->builder);
    if (plan->charts.query.last > 0 &&
        samples_row_count(profile->censuses) > 2 * following->rows_kept + SPARE_CENSUSES) {
        g_autoptr(Profile) snapshot = builder_snapshot(following->builder);
        if (snapshot != NULL) {
            profile_forget(profile, snapshot, plan->charts.query.clock, plan->charts.query.last);
        }
        following->rows_kept = samples_row_count(profile->censuses);
    }
}

/* Returns a count that grows whenever the profile gains something that a chart could show. */
static size_t news_in(const Profile *profile)
{
    const size_t censuses = censuses_in(profile);
    return censuses > 0 ? censuses
                        : profile->gauges[GAUGE_HEAP].count + samples_row_count(profile->ticks[0]);
}

static bool go_on(void *context, bool idle)
{
    Following *following = context;
    const bool launched = following->writer != NULL;
    const bool over =
        (!launched && *following->run->observer->interrupted) || (idle && following->process_gone);
    /* The process's last writes may still be unread, so following ends only on the next call. */
    following->process_gone =
        launched ? *following->writer->gone
                 : following->recorder != NULL && recorder_process_ended(following->recorder);
    if (over || following->builder == NULL) {
        return !over;
    }
    forget_old_censuses(following);
    const gint64 period = (gint64)(following->run->plan->watch.every * G_USEC_PER_SEC);
    const gint64 start = g_get_monotonic_time();
    const size_t news = news_in(builder_profile(following->builder));
    if ((news == following->shown && following->recorder == NULL && !launched) ||
        start < following->due + (idle ? 0 : BUSY_PERIODS * period)) {
        return true;
    }
    following->shown = news;
    following->gate_failed = !refresh(following);
    following->due = g_get_monotonic_time();
    following->due += MAX(period, REST_FACTOR * (following->due - start));
    return !following->gate_failed;
}

/* Reads one log to its end. *restarted says whether it ended because the file began again. */
static Profile *read_one_log(Following *following, bool *restarted, GError **error)
{
    const Plan *plan = following->run->plan;
    Follower follower = {following->log, go_on, following, .descriptor = -1};
    following->shown = following->rows_kept = following->leak_refreshes = 0;
    following->due = MAX(following->due, g_get_monotonic_time());
    if (following->writer == NULL && !g_str_equal(follower.path, "-") &&
        !g_file_test(follower.path, G_FILE_TEST_EXISTS)) {
        warn(following, WARNING_WAITING);
    }
    show_status(following, "waiting for a census");
    if (!follower_open(&follower)) {
        error_set(error, ERROR_INPUT, "cannot open it: %s; check the name and its permissions",
                  g_strerror(errno));
        return NULL;
    }
    g_autoptr(Source) source = source_new_live(follower_read, &follower, &follower.state);
    Profile *profile = read_log(source, plan_reading(plan, following->run->query).parts,
                                &following->builder, error);
    follower_close(&follower);
    *restarted = follower.restarted;
    return profile;
}

/* Judges a log that has begun again. Its verdicts count for the exit status and go into the
 * history, but streams are written only for the last run. */
static void judge_ended_run(const Following *following, Profile *profile)
{
    if (profile != NULL && samples_entry_count(profile->censuses) > 0) {
        RunContext run = *following->run;
        run.stage = STAGE_RESTARTED;
        g_ptr_array_unref(write_outputs(&run, following->baselines, input_of(following, profile)));
    } else if (profile != NULL) {
        profile_free(profile);
    }
}

static RunVerdict judge_last_run(const Following *following, Profile *profile, GError *failure)
{
    const LogWriter *writer = following->writer;
    const LaunchFacts launch =
        writer != NULL ? writer->finish(writer->context, following->gate_failed) : (LaunchFacts){0};
    Input *input = input_of(following, profile);
    input->failure = failure;
    if (profile != NULL && writer != NULL) {
        origin_set_launch(&profile->origin, launch);
    }
    g_autoptr(GPtrArray) results = write_outputs(following->run, following->baselines, input);
    return ((const InputResult *)results->pdata[0])->row->verdict;
}

RunVerdict follow_input(const RunContext *run, const char *log, const Baselines *baselines,
                        const LogWriter *writer)
{
    g_autoptr(GError) problem = NULL;
    const unsigned pid = run->plan->watch.pid;
    Recorder *recorder = pid > 0 ? recorder_start(pid, log, log, &problem) : NULL;
    if (problem != NULL) {
        run->observer->message(run->observer->context,
                               &(Message){SEVERITY_FAILURE, NULL, problem->message});
        return RUN_ERROR;
    }
    g_autoptr(GHashTable) failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Following following = {run, baselines, log, failures, .recorder = recorder, .writer = writer};
    for (;;) {
        g_autoptr(GError) error = NULL;
        bool restarted = false;
        Profile *profile = read_one_log(&following, &restarted, &error);
        show_status(&following, NULL);
        if (!restarted) {
            if (recorder != NULL) {
                recorder_finish(g_steal_pointer(&following.recorder), (LaunchFacts){0});
            }
            return judge_last_run(&following, profile, g_steal_pointer(&error));
        }
        judge_ended_run(&following, profile);
        warn(&following, WARNING_RESTARTED);
    }
}

/* Waits until the next snapshot is due. Returns false if following is over. */
static bool rest(Following *following, const Snapshots *snapshots)
{
    enum { LONGEST_NAP = 20000 };
    const WatchPlan *watch = &following->run->plan->watch;
    const double seconds =
        watch->snapshot_every > 0 ? watch->snapshot_every : snapshots_rest(snapshots);
    const gint64 end = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    while (go_on(following, true) && !snapshots_process_is_gone(snapshots)) {
        const gint64 left = end - g_get_monotonic_time();
        if (left <= 0) {
            return true;
        }
        g_usleep((gulong)MIN(left, LONGEST_NAP));
    }
    return false;
}

/* Takes snapshots until following ends. A failed first try is retried only if we started the
 * process, since it may still be starting up. */
static void take_snapshots(Following *following, Snapshots *snapshots)
{
    const bool follows = following->run->plan->watch.follow;
    while (snapshots_take(snapshots) &&
           (following->writer != NULL || (follows && snapshots_count(snapshots) > 0))) {
        following->builder =
            follows && snapshots_count(snapshots) > 0 ? snapshots_builder(snapshots) : NULL;
        if (!rest(following, snapshots)) {
            break;
        }
    }
    show_status(following, NULL);
}

/* True if an output will show the holders. A report and an HTML page show every kind of chart. */
static bool plan_shows_holders(const Plan *plan)
{
    bool shows = plan->charts.kind->of_snapshot || plan->charts.all_kinds;
    for (guint i = 0; i < plan->outputs.targets->len; i++) {
        shows |= g_array_index(plan->outputs.targets, Target, i).format == format_named("html");
    }
    return shows;
}

RunVerdict follow_process(const RunContext *run, uint32_t pid, const Baselines *baselines,
                          const LogWriter *writer)
{
    const Plan *plan = run->plan;
    GError *error = NULL;
    Snapshots *snapshots = snapshots_open(pid, plan->jobs, plan_shows_holders(plan), &error);
    g_autofree char *name = snapshots != NULL ? g_path_get_basename(snapshots_name(snapshots))
                                              : g_strdup(plan->inputs.paths->pdata[0]);
    g_autoptr(GHashTable) failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Following following = {run, baselines, name, failures, .writer = writer};
    Profile *profile = NULL;
    if (snapshots != NULL) {
        take_snapshots(&following, snapshots);
        profile = snapshots_finish(snapshots, writer != NULL, &error);
    }
    return judge_last_run(&following, profile, error);
}
