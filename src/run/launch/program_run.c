#include "run/launch/program_run.h"

#include "process/diversion.h"
#include "process/system.h"
#include "profile/command.h"
#include "profile/rts.h"
#include "run/inputs/table_names.h"

#include <fcntl.h>
#include <math.h>
#include <unistd.h>

/* We warn that censuses slow a program once its CPU time is over SLOW_SECONDS, and also over
 * SLOW_FACTOR times that of its own work. */
static const double SLOW_SECONDS = 3;
static const double SLOW_FACTOR = 4;
enum { LOOK_MICROSECONDS = 2000, LOOKS_FOR_SLOWNESS = 100 };

/* True if -po can set where the .hp file goes. Before GHC 9.4, -po may move only a profiled build's
 * .prof file, and is an error in other builds. */
static bool can_place_hp(const Launcher *launcher)
{
    return rts_has(&launcher->origin, 9, 4) == KNOWN_TRUE;
}

/* A pace in bytes sets the size of the nursery. The user's -H would enlarge the nursery, so it is
 * overridden with the least value; their -M counts the nursery, so it is raised to make room. */
static void add_pace_flags(const Launcher *launcher, Pace pace, GPtrArray *flags)
{
    if (pace.bytes == 0) {
        if (pace.seconds > 0) {
            g_ptr_array_add(flags, g_strconcat("-i", show_decimal(pace.seconds, 2).text, NULL));
        }
        return;
    }
    const uint32_t capabilities = user_flags_capabilities(&launcher->flags);
    rts_add_pace_flags(pace.bytes, capabilities, flags);
    if (rts_size_option(launcher->flags.all, "-H") > 0) {
        g_ptr_array_add(flags, g_strdup("-H4k"));
    }
    const uint64_t limit = rts_size_option(launcher->flags.all, "-M");
    if (limit > 0) {
        g_ptr_array_add(flags, g_strdup_printf("-M%" G_GUINT64_FORMAT "k",
                                               (limit + 2 * pace.bytes * capabilities) / 1024));
    }
}

static GPtrArray *flags_for(const ProgramRun *run)
{
    const RunRequest *request = &run->request;
    GPtrArray *flags = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; request->flags != NULL && i < request->flags->len; i++) {
        g_ptr_array_add(flags, g_strdup(request->flags->pdata[i]));
    }
    add_pace_flags(run->launcher, request->pace, flags);
    if (request->log_flag != NULL && run->has_eventlog) {
        g_ptr_array_add(flags, g_strdup(request->log_flag));
    }
    if (request->measures) {
        g_ptr_array_add(flags, g_strconcat("-t", run->stem, ".stats", NULL));
        g_ptr_array_add(flags, g_strdup("--machine-readable"));
    }
    if (run->has_eventlog) {
        g_ptr_array_add(flags, g_strconcat("-ol", run->stem, ".eventlog", NULL));
    }
    if (request->takes_censuses &&
        (can_place_hp(run->launcher) || run->launcher->program->profiled)) {
        g_ptr_array_add(flags, g_strconcat("-po", run->stem, NULL));
    }
    return flags;
}

/* Our runtime options come first, since a "--" among the program's arguments would end them. */
static GStrv command_for(const ProgramRun *run)
{
    char **command = run->launcher->run->plan->launch.command;
    g_autoptr(GPtrArray) flags = flags_for(run);
    GPtrArray *argv = g_ptr_array_new();
    g_ptr_array_add(argv, g_strdup(command[0]));
    g_ptr_array_add(argv, g_strdup("+RTS"));
    for (guint i = 0; i < flags->len; i++) {
        g_ptr_array_add(argv, g_strdup(flags->pdata[i]));
    }
    g_ptr_array_add(argv, g_strdup("-RTS"));
    user_arguments_add(argv, command, flags);
    g_ptr_array_add(argv, NULL);
    return (GStrv)g_ptr_array_free(argv, FALSE);
}

static void announce(const ProgramRun *run, char **argv)
{
    const bool whole = run->launcher->run->plan->inputs.show_arguments;
    g_autoptr(GString) line = g_string_new(NULL);
    CommandReader reader = READING_ARGUMENTS;
    for (char **word = argv; *word != NULL; word++) {
        g_autofree char *quoted = text_for_shell(*word);
        if (word == argv || command_read_word(&reader, *word) != WORD_ARGUMENT || whole) {
            text_join(line, " ", quoted);
        } else if (!g_str_has_suffix(line->str, CONCEALED)) {
            text_join(line, " ", CONCEALED);
        }
    }
    launcher_say(run->launcher, SEVERITY_PROGRESS, "%s: %s", run->request.announcement, line->str);
}

/* If one of our own outputs goes to standard output, the program's goes to standard error. */
static bool connect_outputs(ProgramRun *run, ChildPlan *child, GError **error)
{
    static const char *const ENDINGS[] = {".stdout", ".stderr"};
    int *const streams[] = {&child->output, &child->errors};
    child->output =
        outputs_use_standard_output(&run->launcher->run->plan->outputs) ? STDERR_FILENO : INHERITED;
    child->errors = INHERITED;
    for (size_t i = 0; run->request.hidden && i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *path = g_strconcat(run->stem, ENDINGS[i], NULL);
        run->captures[i] = capture_new(path, error);
        if (run->captures[i] == NULL) {
            return false;
        }
        *streams[i] = capture_descriptor(run->captures[i]);
    }
    return true;
}

/* Starts the program. A hidden run cannot prompt the user, so it does not inherit our input. */
static Child *start_child(ProgramRun *run, GError **error)
{
    const RunContext *context = run->launcher->run;
    g_auto(GStrv) argv =
        run->request.bare ? g_strdupv(context->plan->launch.command) : command_for(run);
    ChildPlan plan = {run->launcher->brood,
                      argv,
                      .input = INHERITED,
                      .time_limit = context->plan->launch.time_limit,
                      .interrupted = context->observer->interrupted,
                      .at_terminal = !run->request.hidden,
                      .stops_group = run->launcher->program->wrapper};
    if (!connect_outputs(run, &plan, error) ||
        (run->request.keeps_input && !kept_input_open(run->launcher->input, &plan.input, error))) {
        return NULL;
    }
    const bool reads_nothing = plan.input == INHERITED && run->request.hidden;
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (reads_nothing || plan.input == STDIN_FILENO) {
        plan.input = reads_nothing ? nothing : INHERITED;
    }
    announce(run, argv);
    Child *child = child_start(&plan, error);
    close(nothing);
    if (child != NULL && context->plan->launch.load != NULL) {
        run->load = load_start(context->plan->launch.load, child, plan.brood, plan.interrupted);
    }
    return child;
}

ProgramRun *program_run_start_bare(const Launcher *launcher, GError **error)
{
    g_autoptr(ProgramRun) run = g_new(ProgramRun, 1);
    *run = (ProgramRun){launcher, .request = {launcher->program->name, "running", .bare = true}};
    run->child = start_child(run, error);
    return run->child != NULL ? g_steal_pointer(&run) : NULL;
}

ProgramRun *program_run_start(const Launcher *launcher, const RunRequest *request, GError **error)
{
    g_autoptr(ProgramRun) run = g_new(ProgramRun, 1);
    *run = (ProgramRun){launcher, *request, launcher_stem(launcher, request->name),
                        .has_eventlog = request->logs && launcher_has_eventlog(launcher)};
    if (!kept_files_set_aside(launcher->files, request->name, error)) {
        return NULL;
    }
    if (request->bare) {
        run->child = start_child(run, error);
        return run->child != NULL ? g_steal_pointer(&run) : NULL;
    }
    g_autofree char *hp_name = g_strconcat(launcher->program->name, ".hp", NULL);
    g_autofree char *hp = g_strconcat(run->stem, ".hp", NULL);
    const bool diverts = request->takes_censuses && !can_place_hp(launcher);
    Diversion *diversion = diverts ? diversion_begin(hp_name, hp, error) : NULL;
    if (!diverts || diversion != NULL) {
        run->child = start_child(run, error);
    }
    if (run->child != NULL) { /* if sampling fails, the run has no resident sizes */
        run->recorder =
            recorder_start(child_id(run->child), hp, request->takes_censuses ? hp : NULL, NULL);
    }
    if (diversion != NULL) {
        diversion_end(diversion, run->child != NULL ? child_gone(run->child) : NULL);
    }
    return run->child != NULL ? g_steal_pointer(&run) : NULL;
}

/* Warns if censuses are slowing the program, and returns whether it did. It compares the CPU time
 * with the .hp file's clock, which counts only the program's own work. */
static bool tell_of_slowness(const ProgramRun *run)
{
    const Pace pace = run->request.pace;
    const double own = run->recorder != NULL ? recorder_census_time(run->recorder) : 0;
    ProcessEntry process;
    if (!(own > 0 && pace.seconds > 0) || !system_process(child_id(run->child), &process) ||
        process.cpu_seconds < fmax(SLOW_SECONDS, SLOW_FACTOR * own)) {
        return false;
    }
    const double census_seconds = (process.cpu_seconds - own) * pace.seconds / own;
    launcher_say(
        run->launcher, SEVERITY_WARNING,
        "censuses of its large heap are slowing it down: it has done %s of its own work in "
        "%s. To take fewer, press Ctrl-C, and run it again with +RTS -i%.0f after its "
        "arguments",
        show_seconds(own).text, show_seconds(process.cpu_seconds).text, ceil(4 * census_seconds));
    return true;
}

bool program_run_goes_on(ProgramRun *run)
{
    if (!run->told_of_terminal && child_took_terminal(run->child)) {
        launcher_say(run->launcher, SEVERITY_WARNING,
                     "it is waiting for input from the terminal; answer it here, in each run");
        run->told_of_terminal = true;
    }
    return !*child_gone(run->child);
}

static void watch_until_gone(ProgramRun *run)
{
    bool told_of_slowness = false;
    for (size_t look = 1; program_run_goes_on(run); look++) {
        if (!told_of_slowness && look % LOOKS_FOR_SLOWNESS == 0) {
            told_of_slowness = tell_of_slowness(run);
        }
        g_usleep(LOOK_MICROSECONDS);
    }
}

/* Reports background processes. As under a shell they live on, unless we stopped the program. */
static void settle_leftovers(const ProgramRun *run)
{
    const bool stopped = run->ending.stop != STOP_NONE;
    g_autoptr(GPtrArray) names = brood_leftovers(run->launcher->brood, stopped);
    if (names->len > 0) {
        g_ptr_array_add(names, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
        launcher_say(run->launcher, SEVERITY_WARNING, "%s: %s",
                     stopped ? "the background processes that it started were killed with it"
                             : "it left background processes, which are still running",
                     list);
    }
}

static LaunchFacts facts_of(const ProgramRun *run)
{
    LaunchFacts facts = {FINISH_INTERRUPTED, 0, run->request.pace.bytes,
                         run->request.plain_resident};
    const bool loaded = run->launcher->run->plan->launch.load != NULL;
    const bool cut_short =
        run->ending.stop == STOP_TIME_LIMIT || run->ending.stop == STOP_INTERRUPT;
    if (ending_is_failure(run->ending) || run->lost_input || run->load_failure != NULL) {
        facts.finish = FINISH_FAILED;
    } else if (run->ending.stop == STOP_NONE || (loaded && !cut_short)) {
        facts.finish = FINISH_NORMAL;
    } else if (run->ending.stop == STOP_TIME_LIMIT) {
        facts.finish = FINISH_TIME_LIMIT;
        facts.time_limit = run->launcher->run->plan->launch.time_limit;
    }
    return facts;
}

static void disconnect(ProgramRun *run)
{
    run->lost_input |= run->request.keeps_input && !kept_input_close(run->launcher->input);
    for (size_t i = 0; i < G_N_ELEMENTS(run->captures); i++) {
        g_clear_pointer(&run->captures[i], capture_free);
    }
    run->request.keeps_input = false;
}

void program_run_wait(ProgramRun *run)
{
    watch_until_gone(run);
    if (run->load != NULL) {
        run->load_failure = load_finish(g_steal_pointer(&run->load));
    }
    run->ending = child_finish(g_steal_pointer(&run->child));
    if (run->ending.stop == STOP_INTERRUPT) {
        g_clear_pointer(&run->load_failure, g_free);
    }
    settle_leftovers(run);
    disconnect(run);
    run->facts = facts_of(run);
    if (run->recorder != NULL) {
        run->resident = recorder_finish(g_steal_pointer(&run->recorder), run->facts);
    }
    if (run->stem != NULL) {
        kept_files_note(run->launcher->files, run->request.name);
    }
    if (run->request.bare) {
        return;
    }
    const bool by_eventlog =
        run->has_eventlog && (ending_is_orderly(run->ending) || !run->request.takes_censuses);
    run->log = g_strconcat(run->stem, by_eventlog ? ".eventlog" : ".hp", NULL);
}

Input *program_run_read(ProgramRun *run, ReadingPlan reading)
{
    GError *error = NULL;
    Input *input = input_read(reading, run->log, NULL, &error);
    if (input == NULL) {
        input = input_of_log(reading, run->log, NULL);
        input->failure = error;
    }
    const bool whole = input->profile != NULL && input->profile->origin.state == STATE_COMPLETE;
    if (!whole && files_disk_is_full(kept_files_folder(run->launcher->files))) {
        run->facts.finish = FINISH_DISK_FULL;
    }
    if (input->profile != NULL) {
        origin_set_launch(&input->profile->origin, run->facts);
        name_tables_from_program(input->profile, run->launcher->program);
    }
    return input;
}

char *program_run_failure(const ProgramRun *run)
{
    if (run->facts.finish == FINISH_DISK_FULL) {
        return g_strdup_printf("could not write its log, since the disk that holds %s is full",
                               kept_files_folder(run->launcher->files));
    }
    if (run->lost_input) {
        return g_strdup_printf("missed some of its input, since the disk that holds %s is full",
                               g_get_tmp_dir());
    }
    if (run->load_failure != NULL && !ending_is_failure(run->ending)) {
        return g_strdup(run->load_failure);
    }
    return run->facts.finish == FINISH_FAILED ? ending_text(run->ending) : NULL;
}

void program_run_free(ProgramRun *run)
{
    disconnect(run);
    g_free(run->stem);
    g_free(run->log);
    g_free(run->load_failure);
    g_free(run);
}
