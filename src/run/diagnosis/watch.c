#include "run/diagnosis/watch.h"

#include "process/executable.h"
#include "process/family.h"
#include "process/inspect.h"
#include "process/system.h"
#include "run/diagnosis/subject.h"
#include "run/launch/program_run.h"

static const char RUN_NAME[] = "run";
enum { SHORTEST_NAP = 200, LONGEST_NAP = 20000, SEARCH_MICROSECONDS = 2000 };

typedef struct {
    const Launcher *launcher;
    Family *family;
    GHashTable *weighed; /* "PID PATH" for each process that was considered, since it may exec */
    GHashTable *files;   /* from the path of an executable to whether it is Haskell */
    GPtrArray *subjects;
    GError *refusal; /* why a program's heap could not be opened */
} Watcher;

static BuildTool tool_of(uint32_t pid)
{
    g_autofree char *path = inspect_executable(pid);
    g_autofree char *name = g_path_get_basename(text_or(path, "?"));
    return executable_build_tool(name);
}

/* True for a build tool, and for anything that a compiler has started, such as a preprocessor. */
static bool only_builds(uint32_t pid, uint32_t root)
{
    bool builds = tool_of(pid) != TOOL_NONE;
    ProcessEntry process = {.parent = pid};
    while (!builds && process.parent != root && system_process(process.parent, &process)) {
        builds = tool_of(process.parent) == TOOL_COMPILER;
    }
    return builds;
}

static bool runs_haskell(Watcher *watcher, uint32_t pid, const char *path)
{
    void *known = NULL;
    if (!g_hash_table_lookup_extended(watcher->files, path, NULL, &known)) {
        g_autofree char *link = inspect_executable_link(pid);
        const Executable executable = executable_read(link);
        g_autofree char *still = inspect_executable(pid);
        if (g_strcmp0(still, path) != 0) {
            return false;
        }
        known = GINT_TO_POINTER(executable.haskell);
        g_hash_table_insert(watcher->files, g_strdup(path), known);
    }
    return known != NULL;
}

static void add_subject(Watcher *watcher, uint32_t pid)
{
    g_clear_error(&watcher->refusal);
    Subject *subject = subject_open(watcher->launcher->run, pid, true, &watcher->refusal);
    if (subject != NULL) {
        g_ptr_array_add(watcher->subjects, subject);
    } else if (system_status(pid, "RssAnon") == 0) {
        g_clear_error(&watcher->refusal);
        error_set(&watcher->refusal, ERROR_NO_DATA, "it ended before its heap was read");
    }
}

/* A child that has not yet called exec runs its parent's file, and is not a program of its own. */
static bool is_forked(uint32_t pid, const char *path)
{
    ProcessEntry process;
    g_autofree char *parent =
        system_process(pid, &process) ? inspect_executable(process.parent) : NULL;
    return g_strcmp0(parent, path) == 0;
}

static void search_family(Watcher *watcher, uint32_t root)
{
    const GArray *members = family_members(watcher->family);
    for (guint i = 0; i < members->len; i++) {
        const uint32_t pid = g_array_index(members, uint32_t, i);
        g_autofree char *path = inspect_executable(pid);
        if (path != NULL &&
            g_hash_table_add(watcher->weighed, g_strdup_printf("%u %s", pid, path)) &&
            !only_builds(pid, root) && !is_forked(pid, path) && runs_haskell(watcher, pid, path)) {
            const guint before = watcher->subjects->len;
            add_subject(watcher, pid);
            if (watcher->subjects->len > before) {
                launcher_say(watcher->launcher, SEVERITY_PROGRESS, "watching %s (process %u)",
                             subject_name(watcher->subjects->pdata[before]), pid);
            }
        }
    }
}

/* Looks come quickly after `since`, when a program has just begun, and then ever more rarely. */
static void nap(int64_t since)
{
    g_usleep((gulong)CLAMP((g_get_monotonic_time() - since) / 200, SHORTEST_NAP, LONGEST_NAP));
}

static void watch_run(Watcher *watcher, ProgramRun *run)
{
    const bool wrapper = watcher->launcher->program->wrapper;
    if (!wrapper) {
        add_subject(watcher, child_id(run->child));
    }
    int64_t newest = g_get_monotonic_time();
    while (program_run_goes_on(run)) {
        const guint before = watcher->subjects->len;
        if (wrapper) {
            search_family(watcher, child_id(run->child));
        }
        if (watcher->subjects->len > before) {
            newest = g_get_monotonic_time();
        }
        bool watching = false;
        for (guint i = 0; i < watcher->subjects->len; i++) {
            watching |= subject_look(watcher->subjects->pdata[i]);
        }
        if (watching) {
            nap(newest);
        } else {
            g_usleep(SEARCH_MICROSECONDS);
        }
    }
    program_run_wait(run);
}

/* A leak outranks a doubt, and that a clean run, unless the doubt is only that of a small helper
 * which ended too soon. Among equals the larger heap comes first. */
static double alarm_of(const Inquiry *inquiry)
{
    g_auto(Diagnosis) diagnosis = diagnose(&inquiry->evidence);
    const bool brief = diagnosis.judged == NULL || diagnosis.judged->growth_check != GROWTH_CHECKED;
    const Diagnosed verdict =
        brief && diagnosis.verdict != DIAGNOSED_LEAK ? DIAGNOSED_NONE : diagnosis.verdict;
    return 1e15 * (double)verdict + (double)diagnosis.peak.bytes;
}

/* Returns the inquiry of the most alarming subject, or NULL with watcher->refusal set. */
static Inquiry *most_alarming(Watcher *watcher, LaunchFacts facts)
{
    g_autoptr(GString) all = g_string_new(NULL);
    Inquiry *worst = NULL;
    for (guint i = 0; i < watcher->subjects->len; i++) {
        Subject *subject = watcher->subjects->pdata[i];
        g_autoptr(Inquiry) inquiry = inquiry_new();
        g_clear_error(&watcher->refusal);
        const bool read = subject_report(subject, facts, inquiry, &watcher->refusal);
        text_join_printf(all, ", ", "%s%s", subject_name(subject), read ? "" : " (not read)");
        if (read && (worst == NULL || alarm_of(inquiry) > alarm_of(worst))) {
            g_clear_pointer(&worst, inquiry_free);
            worst = g_steal_pointer(&inquiry);
        }
    }
    if (worst != NULL && watcher->subjects->len > 1) {
        Sightings *sightings = worst->evidence.sightings;
        sightings->others =
            text_take(sightings->text, text_abridge(all->str, (size_t)2 * NAME_CHARACTERS));
    }
    return worst;
}

static Inquiry *conclude(Watcher *watcher, const ProgramRun *run)
{
    Inquiry *inquiry = most_alarming(watcher, run->facts);
    if (inquiry == NULL) {
        inquiry = inquiry_new();
        inquiry->evidence.unread =
            text_keep(inquiry->text, watcher->refusal != NULL
                                         ? watcher->refusal->message
                                         : "it started no Haskell program, other than build tools");
    }
    g_autofree char *failure = program_run_failure(run);
    if (failure != NULL) {
        inquiry->evidence.failure =
            run->load_failure != NULL && run->ending.stop != STOP_NONE
                ? text_keep(inquiry->text, failure)
                : text_keep_printf(inquiry->text, "%s; see %s.stderr", failure, run->stem);
        launcher_say(watcher->launcher, SEVERITY_FAILURE, "it %s", inquiry->evidence.failure);
    }
    return inquiry;
}

Inquiry *watch_command(const Launcher *launcher, GError **error)
{
    const RunRequest request = {RUN_NAME, "running", .bare = true, .hidden = true,
                                .keeps_input = true};
    g_autoptr(ProgramRun) run = program_run_start(launcher, &request, error);
    if (run == NULL) {
        return NULL;
    }
    g_autoptr(Family) family = family_new(child_id(run->child));
    g_autoptr(GHashTable) weighed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    Watcher watcher = {launcher, family, weighed, files, subjects, NULL};
    watch_run(&watcher, run);
    Inquiry *inquiry = conclude(&watcher, run);
    g_clear_error(&watcher.refusal);
    return inquiry;
}

Inquiry *watch_process(const RunContext *run, GError **error)
{
    g_autoptr(Subject) subject = subject_open(run, run->plan->watch.pid, false, error);
    if (subject == NULL) {
        return NULL;
    }
    const double limit = run->plan->launch.time_limit;
    const int64_t begun = g_get_monotonic_time();
    bool told = limit > 0;
    while (subject_look(subject) && !*run->observer->interrupted &&
           (limit == 0 || (double)(g_get_monotonic_time() - begun) < limit * G_USEC_PER_SEC)) {
        if (!told) {
            g_autoptr(GPtrArray) messages = messages_new();
            messages_add(messages, SEVERITY_PROGRESS, subject_name(subject),
                         "watching it until it ends; press Ctrl-C for the diagnosis");
            messages_deliver(messages, run->observer);
            told = true;
        }
        nap(begun);
    }
    g_autoptr(Inquiry) inquiry = inquiry_new();
    return subject_report(subject, (LaunchFacts){0}, inquiry, error) ? g_steal_pointer(&inquiry)
                                                                     : NULL;
}
