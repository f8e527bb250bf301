#include "process/child.h"

#include "process/system.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* In microseconds. A program gets as long to obey an interrupt as it had run, within these bounds,
 * since a large heap takes long to collect. */
enum { LEAST_GRACE = 2000000, MOST_GRACE = 30000000, SHORTEST_WAIT = 500, LONGEST_WAIT = 20000 };
enum { STATUS_HEAP_OVERFLOW = 251 };

struct Child {
    GPid id, parent;
    ChildPlan plan;
    bool in_our_group; /* so the keyboard's signals reach it too */
    GThread *watcher;
    Ending ending;
    _Atomic bool stopping, gone, took_terminal;
};

/* Gives the terminal to process group `to`, if `from` has it. True if `to` then has it. */
static bool pass_terminal(pid_t from, pid_t to)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (terminal < 0) {
        return false;
    }
    const bool passed = tcgetpgrp(terminal) == from && (from == to || tcsetpgrp(terminal, to) == 0);
    close(terminal);
    return passed;
}

/* Runs between fork and exec. A process group of its own spares the child a SIGTERM sent to
 * ours. */
static void prepare(void *context)
{
    const Child *child = context;
    sigset_t none;
    sigemptyset(&none);
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_DFL);
    (void)signal(SIGINT, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    system_die_with(child->parent);
    if (!child->in_our_group) {
        setpgid(0, 0);
    }
    if (child->plan.confined) {
        system_confine();
    }
}

static bool is_interrupted(const Child *child)
{
    return child->plan.interrupted != NULL && *child->plan.interrupted;
}

static Stop reason_to_stop(const Child *child, int64_t age)
{
    if (is_interrupted(child)) {
        return STOP_INTERRUPT;
    }
    if (child->plan.time_limit > 0 && (double)age >= child->plan.time_limit * G_USEC_PER_SEC) {
        return STOP_TIME_LIMIT;
    }
    return child->stopping ? STOP_REQUEST : STOP_NONE;
}

/* Resumes a child that was stopped for using the terminal from the background, and gives it the
 * terminal. Sets STOP_NO_TERMINAL if that is not possible. */
static void offer_terminal(Child *child)
{
    if (pass_terminal(getpgrp(), child->id)) {
        child->took_terminal = true;
        kill(-child->id, SIGCONT);
    } else if (child->ending.stop == STOP_NONE) {
        child->ending.stop = STOP_NO_TERMINAL;
    }
}

/* True if the child has ended. Its status is not consumed, so a thread that traces it still sees it
 * stop. Offers the terminal to a child that is waiting for it. */
static bool has_ended(Child *child)
{
    siginfo_t state = {0};
    if (waitid(P_PID, (id_t)child->id, &state, WEXITED | WSTOPPED | WNOHANG | WNOWAIT) != 0) {
        return true;
    }
    if (state.si_pid != 0 && state.si_code == CLD_STOPPED && !child->in_our_group &&
        (state.si_status == SIGTTIN || state.si_status == SIGTTOU)) {
        offer_terminal(child);
    }
    return state.si_pid != 0 && (state.si_code == CLD_EXITED || state.si_code == CLD_KILLED ||
                                 state.si_code == CLD_DUMPED);
}

/* Waits for the child, and signals it once it must stop. A second SIGINT kills a Haskell program at
 * once, so a child that may have had Ctrl-C first gets time to act on that. */
static void wait_or_stop(Child *child)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    const int64_t begun = g_get_monotonic_time();
    int64_t due = G_MAXINT64;
    for (size_t sent = 0; !has_ended(child);) {
        const int64_t age = g_get_monotonic_time() - begun;
        if (child->ending.stop == STOP_NONE) {
            child->ending.stop = reason_to_stop(child, age);
        }
        if (child->ending.stop != STOP_NONE && due == G_MAXINT64) {
            const bool has_had_it = child->ending.stop == STOP_INTERRUPT && child->in_our_group;
            due = age + (has_had_it ? LEAST_GRACE : 0);
        }
        if (age >= due && sent < G_N_ELEMENTS(SIGNALS)) {
            const GPid whom =
                child->plan.stops_group && !child->in_our_group ? -child->id : child->id;
            kill(whom, SIGNALS[sent]);
            kill(whom, SIGCONT);
            due = age + (sent++ == 0 ? CLAMP(age, LEAST_GRACE, MOST_GRACE) : LEAST_GRACE);
        }
        brood_reap_orphans(child->plan.brood);
        g_usleep((gulong)CLAMP(age / 20, SHORTEST_WAIT, LONGEST_WAIT));
    }
}

static void *watch(void *context)
{
    Child *child = context;
    sigset_t halting; /* taking the terminal back from the background would raise SIGTTOU */
    sigemptyset(&halting);
    sigaddset(&halting, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &halting, NULL);
    wait_or_stop(child);
    if (child->took_terminal) {
        pass_terminal(child->id, getpgrp());
    }
    int status = 0;
    waitpid(child->id, &status, 0);
    Ending *ending = &child->ending;
    ending->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    ending->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (ending->stop == STOP_NONE && (ending->signal == SIGINT || is_interrupted(child))) {
        ending->stop = STOP_INTERRUPT;
    }
    child->gone = true;
    return NULL;
}

Child *child_start(const ChildPlan *plan, GError **error)
{
    g_autofree Child *child = g_new0(Child, 1);
    child->plan = *plan;
    child->parent = getpid();
    child->in_our_group = plan->at_terminal && pass_terminal(getpgrp(), getpgrp());
    g_autoptr(GError) problem = NULL;
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                              (plan->input == INHERITED ? G_SPAWN_CHILD_INHERITS_STDIN : 0);
    brood_lock(plan->brood);
    const bool started =
        g_spawn_async_with_fds(NULL, plan->argv, plan->environment, flags, prepare, child,
                               &child->id, plan->input, plan->output, plan->errors, &problem);
    brood_add_and_unlock(plan->brood, started ? (uint32_t)child->id : 0);
    if (!started) {
        error_set(error, ERROR_INPUT, "cannot start it: %s", problem->message);
        return NULL;
    }
    child->watcher = g_thread_new("child", watch, child);
    return g_steal_pointer(&child);
}

bool child_took_terminal(const Child *child)
{
    return child->took_terminal;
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
    if (ending.stop == STOP_NO_TERMINAL) {
        return g_strdup("waited for the terminal, which it can have only in the foreground");
    }
    if (ending.signal != 0) {
        return g_strdup_printf("was ended by signal %d (%s)", ending.signal,
                               g_strsignal(ending.signal));
    }
    return g_strdup_printf("exited with status %d%s", ending.status,
                           ending.status == STATUS_HEAP_OVERFLOW ? ", as after a heap overflow"
                                                                 : "");
}
