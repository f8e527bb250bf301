#include "run/launch/launcher.h"

#include "profile/rts.h"
#include "run/launch/kept_files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

Launcher *launcher_open(const RunContext *run, GError **error)
{
    const Launch *launch = &run->plan->launch;
    Program *program = program_ask(launch->command[0], error);
    if (program == NULL) {
        return NULL;
    }
    struct stat input;
    const bool is_file = fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
    g_autoptr(Launcher) launcher = g_new(Launcher, 1);
    *launcher = (Launcher){
        run,
        program,
        {.ghc = program->ghc, .profiling_build = program->profiled, .threaded = program->threaded},
        user_flags_of(program, launch->command),
        launch->keep != NULL ? g_strdup(launch->keep) : g_strconcat(program->name, ".heap", NULL),
        is_file ? lseek(STDIN_FILENO, 0, SEEK_CUR) : -1};
    launcher->origin.before_9_2 = rts_has(&launcher->origin, 9, 2) == KNOWN_FALSE;
    return user_flags_allow(launcher->user_flags, (const char *const[]){"-ol", "-po", NULL},
                            "--keep", error)
               ? g_steal_pointer(&launcher)
               : NULL;
}

void launcher_free(Launcher *launcher)
{
    program_free(launcher->program);
    g_ptr_array_unref(launcher->user_flags);
    g_free(launcher->folder);
    g_free(launcher);
}

void launcher_say(const Launcher *launcher, Severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Observer *observer = launcher->run->observer;
    observer->message(observer->context, &(Message){severity, launcher->program->name, text});
}

bool launcher_has_eventlog(const Launcher *launcher)
{
    return launcher->program->eventlog_way || rts_has(&launcher->origin, 9, 4) == KNOWN_TRUE;
}

bool launcher_input_is_pipe(void)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && (S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode));
}

char *launcher_stem(const Launcher *launcher, const char *name)
{
    return g_build_filename(launcher->folder, name, NULL);
}

/* Earlier, -po may move only the .prof file of a profiled build, and is an error in any other. */
static bool can_place_hp(const Launcher *launcher)
{
    return rts_has(&launcher->origin, 9, 4) == KNOWN_TRUE;
}

/* Our options come first, since the program's arguments may end the runtime's with a "--". */
static GPtrArray *command_for(const Launcher *launcher, const RunRequest *request,
                              const ProgramRun *run)
{
    char **command = launcher->run->plan->launch.command;
    GPtrArray *argv = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(argv, g_strdup(command[0]));
    g_ptr_array_add(argv, g_strdup("+RTS"));
    g_ptr_array_extend_and_steal(argv, request->flags);
    if (request->measures) {
        g_ptr_array_add(argv, g_strconcat("-t", run->stem, ".stats", NULL));
        g_ptr_array_add(argv, g_strdup("--machine-readable"));
    }
    if (run->has_eventlog) {
        g_ptr_array_add(argv, g_strconcat("-ol", run->stem, ".eventlog", NULL));
    }
    if (run->has_hp && (can_place_hp(launcher) || launcher->program->profiled)) {
        g_ptr_array_add(argv, g_strconcat("-po", run->stem, NULL));
    }
    g_ptr_array_add(argv, g_strdup("-RTS"));
    user_arguments_add(argv, command, !request->measures);
    g_ptr_array_add(argv, NULL);
    return argv;
}

static void announce(const Launcher *launcher, const char *announcement, char **argv)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *argv != NULL; argv++) {
        g_autofree char *word = text_for_shell(*argv);
        text_join(line, " ", word);
    }
    launcher_say(launcher, SEVERITY_WARNING, "%s: %s", announcement, line->str);
}

static int open_output(const char *stem, const char *ending)
{
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static Child *start_repeatable(const Launcher *launcher, ChildPlan plan, const char *stem,
                               GError **error)
{
    plan.input = launcher->input_start >= 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                            : open("/dev/null", O_RDONLY | O_CLOEXEC);
    plan.output = open_output(stem, ".stdout");
    plan.errors = open_output(stem, ".stderr");
    Child *child = NULL;
    if (plan.input < 0 || plan.output < 0 || plan.errors < 0) {
        error_set(error, ERROR_OUTPUT, "cannot write %s.stdout: %s; give --keep another folder",
                  stem, g_strerror(errno));
    } else {
        child = child_start(&plan, error);
    }
    const int opened[] = {plan.input, plan.output, plan.errors};
    for (size_t i = 0; i < G_N_ELEMENTS(opened); i++) {
        if (opened[i] >= 0) {
            close(opened[i]);
        }
    }
    return child;
}

static Child *start_child(const Launcher *launcher, const RunRequest *request, const char *stem,
                          char **argv, GError **error)
{
    const RunContext *run = launcher->run;
    const ChildPlan plan = {argv,
                            NULL,
                            INHERITED,
                            INHERITED,
                            INHERITED,
                            run->plan->launch.time_limit,
                            run->observer->interrupted};
    announce(launcher, request->announcement, argv);
    if (launcher->input_start >= 0) {
        lseek(STDIN_FILENO, launcher->input_start, SEEK_SET);
    }
    return request->repeatable ? start_repeatable(launcher, plan, stem, error)
                               : child_start(&plan, error);
}

ProgramRun *launcher_start(const Launcher *launcher, RunRequest request, GError **error)
{
    g_autoptr(ProgramRun) run = g_new(ProgramRun, 1);
    *run = (ProgramRun){launcher_stem(launcher, request.name),
                        request.logs && launcher_has_eventlog(launcher),
                        .has_hp = request.takes_censuses};
    g_autoptr(GPtrArray) argv = command_for(launcher, &request, run);
    if (!files_make_directory(launcher->folder, error) || !kept_files_set_aside(run->stem, error)) {
        return NULL;
    }
    g_autofree char *hp_name = g_strconcat(launcher->program->name, ".hp", NULL);
    g_autofree char *hp = g_strconcat(run->stem, ".hp", NULL);
    const bool diverts = run->has_hp && !can_place_hp(launcher);
    Diversion *diversion = diverts ? diversion_begin(hp_name, hp, error) : NULL;
    if (!diverts || diversion != NULL) {
        run->child = start_child(launcher, &request, run->stem, (char **)argv->pdata, error);
    }
    if (run->child != NULL && request.logs) { /* where that fails, the log is simply without */
        run->recorder = recorder_start(child_id(run->child), hp, run->has_hp ? hp : NULL, NULL);
    }
    if (diversion != NULL) {
        diversion_end(diversion, run->child != NULL ? child_gone(run->child) : NULL);
    }
    return run->child != NULL ? g_steal_pointer(&run) : NULL;
}

void program_run_wait(ProgramRun *run)
{
    run->ending = child_finish(g_steal_pointer(&run->child));
    g_clear_pointer(&run->recorder, recorder_free);
}

char *program_run_log(const ProgramRun *run)
{
    const bool eventlog = run->has_eventlog && (ending_is_orderly(run->ending) || !run->has_hp);
    g_autofree char *path = g_strconcat(run->stem, eventlog ? ".eventlog" : ".hp", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

void program_run_free(ProgramRun *run)
{
    g_free(run->stem);
    g_free(run);
}
