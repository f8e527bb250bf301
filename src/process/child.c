#include "process/child.h"

#include "process/orphans.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* In microseconds. A program gets as long to obey an interrupt as it had run, within these bounds,
 * since a large heap takes long to collect. */
enum { LEAST_GRACE = 2000000, MOST_GRACE = 30000000, SHORTEST_WAIT = 500, LONGEST_WAIT = 20000 };
enum { STATUS_HEAP_OVERFLOW = 251 };

struct Child {
    GPid id;
    ChildPlan plan;
    bool at_terminal; /* it is in our process group, so the keyboard's signals reach it too */
    bool adopts;
    GThread *watcher;
    Ending ending;
    _Atomic bool stopping, gone;
};

static bool is_in_foreground(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (terminal < 0) {
        return false;
    }
    const bool foreground = tcgetpgrp(terminal) == getpgrp();
    close(terminal);
    return foreground;
}

/* Between fork and exec. In a group of its own, it is spared a SIGTERM that is sent to ours. */
static void prepare(void *context)
{
    const Child *child = context;
    sigset_t none;
    sigemptyset(&none);
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_DFL);
    (void)signal(SIGINT, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!child->at_terminal) {
        setpgid(0, 0);
    }
    orphans_die_with_parent();
}

/* When the first signal is due; 0 while it may run on. A second SIGINT kills a Haskell program at
 * once, so one that may have had Ctrl-C gets time to act on that. */
static int64_t stop_due(Child *child, int64_t age)
{
    const bool interrupted = child->plan.interrupted != NULL && *child->plan.interrupted;
    child->ending.timed_out =
        child->plan.time_limit > 0 && (double)age >= child->plan.time_limit * G_USEC_PER_SEC;
    if (interrupted) {
        return age + (child->at_terminal ? LEAST_GRACE : 1);
    }
    return child->stopping || child->ending.timed_out ? age + 1 : 0;
}

static void *watch(void *context)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    Child *child = context;
    const int64_t begun = g_get_monotonic_time();
    int64_t due = 0;
    size_t sent = 0;
    int status = 0;
    for (pid_t ended = 0; ended >= 0 && ended != child->id;
         ended = waitpid(child->adopts ? -1 : child->id, &status, WNOHANG)) {
        const int64_t age = g_get_monotonic_time() - begun;
        due = due > 0 ? due : stop_due(child, age);
        if (due > 0 && age >= due && sent < G_N_ELEMENTS(SIGNALS)) {
            kill(child->id, SIGNALS[sent]);
            due = age + (sent++ == 0 ? CLAMP(age, LEAST_GRACE, MOST_GRACE) : LEAST_GRACE);
        }
        g_usleep((gulong)CLAMP(age / 20, SHORTEST_WAIT, LONGEST_WAIT));
    }
    child->ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    child->ending.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    child->ending.stopped = due > 0 || child->ending.signal == SIGINT ||
                            (child->plan.interrupted != NULL && *child->plan.interrupted);
    if (!child->at_terminal) {
        kill(-child->id, SIGKILL);
    }
    if (child->adopts) {
        orphans_kill();
    }
    child->gone = true;
    return NULL;
}

Child *child_start(const ChildPlan *plan, GError **error)
{
    g_autofree Child *child = g_new0(Child, 1);
    child->plan = *plan;
    child->at_terminal = plan->input == INHERITED && is_in_foreground();
    g_autoptr(GError) problem = NULL;
    (void)signal(SIGCHLD, SIG_DFL); /* if it was ignored, no status would be kept */
    child->adopts = orphans_adopt();
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                              (plan->input == INHERITED ? G_SPAWN_CHILD_INHERITS_STDIN : 0);
    if (!g_spawn_async_with_fds(NULL, plan->argv, plan->environment, flags, prepare, child,
                                &child->id, plan->input, plan->output, plan->errors, &problem)) {
        error_set(error, ERROR_INPUT, "cannot start it: %s", problem->message);
        return NULL;
    }
    child->watcher = g_thread_new("child", watch, child);
    return g_steal_pointer(&child);
}

uint32_t child_id(const Child *child)
{
    return (uint32_t)child->id;
}

const _Atomic bool *child_gone(const Child *child)
{
    return &child->gone;
}

void child_stop(Child *child)
{
    child->stopping = true;
}

Ending child_finish(Child *child)
{
    g_thread_join(child->watcher);
    const Ending ending = child->ending;
    g_free(child);
    return ending;
}

bool ending_is_orderly(Ending ending)
{
    return ending.signal == 0 || ending.signal == SIGINT;
}

char *ending_text(Ending ending)
{
    if (ending.signal != 0) {
        return g_strdup_printf("was ended by signal %d (%s)", ending.signal,
                               g_strsignal(ending.signal));
    }
    return g_strdup_printf("exited with status %d%s", ending.status,
                           ending.status == STATUS_HEAP_OVERFLOW ? ", as after a heap overflow"
                                                                 : "");
}
