#include "process/freeze.h"

#include <errno.h>

#if defined(__linux__) && defined(__x86_64__)

#include "process/system.h"

#include <sched.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>

/* In microseconds. A thread that waits for a disk cannot be stopped, and the others must not be
 * held for as long as that takes. */
enum { LONGEST_WAIT = 1000000, BUSY_WAIT = 1000, NAP = 100 };
/* What the kernel leaves in a register when it breaks off a system call that it will restart. */
enum { FIRST_RESTART_CODE = 512, LAST_RESTART_CODE = 516 };

typedef struct {
    pid_t id;
    bool stopped;
    int signal; /* the signal that the thread was about to get, or 0 */
} Task;

typedef struct {
    uint32_t pid;
    StandstillFunction function;
    void *argument;
    GArray *tasks;
    GHashTable *tried; /* the ids of threads */
    bool lasting;
    int failure;
    double seconds;
} Freeze;

static bool is_dying(uint32_t id)
{
    ProcessEntry entry;
    return !system_process(id, &entry) || entry.ended;
}

/* Asks each thread that has not been tried yet to stop. */
static void interrupt_new_threads(Freeze *freeze)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/task", freeze->pid);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        const Task task = {.id = (pid_t)g_ascii_strtoll(name, NULL, 10)};
        if (!g_hash_table_add(freeze->tried, GINT_TO_POINTER(task.id))) {
            continue;
        }
        if (ptrace(PTRACE_SEIZE, task.id, NULL, NULL) == 0) {
            ptrace(PTRACE_INTERRUPT, task.id, NULL, NULL);
            g_array_append_val(freeze->tasks, task);
        } else if (errno != ESRCH && !is_dying((uint32_t)task.id)) {
            freeze->failure = EPERM;
            return;
        }
    }
}

/* Waits for the thread to stop. WNOWAIT leaves the status uncollected: collecting it would lose a
 * pending signal if we were killed, and could take a child's exit status from its watcher. */
static void await_stop(Freeze *freeze, Task *task, int64_t begun)
{
    siginfo_t state = {0};
    while (waitid(P_PID, (id_t)task->id, &state, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WALL) ==
               0 &&
           state.si_pid == 0) {
        const int64_t waited = g_get_monotonic_time() - begun;
        if (waited < BUSY_WAIT) {
            sched_yield();
        } else if (is_dying((uint32_t)task->id)) {
            return;
        } else if (waited < LONGEST_WAIT) {
            g_usleep(NAP);
        } else {
            freeze->failure = ETIMEDOUT;
            return;
        }
    }
    task->stopped = state.si_pid != 0 && state.si_code == CLD_TRAPPED;
    if (task->stopped && state.si_status >> 8 != PTRACE_EVENT_STOP) {
        task->signal = state.si_status;
    } else if (task->stopped && (state.si_status & 0xff) != SIGTRAP) {
        freeze->lasting = true;
    }
}

/* A thread may start another until it has stopped, so the list is read until it has no new one. */
static void stop_all(Freeze *freeze, int64_t begun)
{
    guint awaited = 0;
    for (interrupt_new_threads(freeze); freeze->failure == 0 && awaited < freeze->tasks->len;
         interrupt_new_threads(freeze)) {
        for (; awaited < freeze->tasks->len; awaited++) {
            await_stop(freeze, &g_array_index(freeze->tasks, Task, awaited), begun);
        }
    }
}

static CpuState cpu_state(const struct user_regs_struct *r)
{
    const int64_t code = -(int64_t)r->rax;
    const bool in_call = (int64_t)r->orig_rax >= 0;
    return (CpuState){
        {r->rax, r->rbx, r->rcx, r->rdx, r->rsi, r->rdi, r->rbp, r->rsp, r->r8, r->r9, r->r10,
         r->r11, r->r12, r->r13, r->r14, r->r15},
        r->rip,
        in_call,
        in_call && (code == EINTR || (code >= FIRST_RESTART_CODE && code <= LAST_RESTART_CODE))};
}

static void show_standstill(Freeze *freeze)
{
    g_autoptr(GArray) cpus = g_array_new(FALSE, FALSE, sizeof(CpuState));
    for (guint i = 0; i < freeze->tasks->len; i++) {
        const Task *task = &g_array_index(freeze->tasks, Task, i);
        struct user_regs_struct registers;
        if (task->stopped && ptrace(PTRACE_GETREGS, task->id, NULL, &registers) == 0) {
            const CpuState cpu = cpu_state(&registers);
            g_array_append_val(cpus, cpu);
        }
    }
    if (cpus->len == 0) {
        freeze->failure = ESRCH;
        return;
    }
    freeze->function(freeze->argument,
                     &(Standstill){&g_array_index(cpus, CpuState, 0), cpus->len, freeze->lasting});
}

/* Runs on a thread of its own, because a tracer's exit releases any thread that it could not detach
 * from: one that was dying, or that never stopped. */
static void *trace(void *context)
{
    Freeze *freeze = context;
    const int64_t begun = g_get_monotonic_time();
    stop_all(freeze, begun);
    if (freeze->failure == 0) {
        show_standstill(freeze);
    }
    for (guint i = 0; i < freeze->tasks->len; i++) {
        const Task *task = &g_array_index(freeze->tasks, Task, i);
        if (task->stopped) {
            ptrace(PTRACE_DETACH, task->id, NULL, GINT_TO_POINTER(task->signal));
        }
    }
    freeze->seconds = (double)(g_get_monotonic_time() - begun) / G_USEC_PER_SEC;
    return NULL;
}

bool freeze_is_possible(void)
{
    return true;
}

int freeze_process(uint32_t pid, StandstillFunction function, void *argument, double *seconds)
{
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    Freeze freeze = {pid, function, argument, tasks, tried, false, 0, 0};
    /* Ctrl-Z would leave the process frozen for as long as we were. */
    struct sigaction before;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    g_thread_join(g_thread_new("tracer", trace, &freeze));
    sigaction(SIGTSTP, &before, NULL);
    *seconds += freeze.seconds;
    return freeze.failure;
}

#else

bool freeze_is_possible(void)
{
    return false;
}

int freeze_process(uint32_t pid G_GNUC_UNUSED, StandstillFunction function G_GNUC_UNUSED,
                   void *argument G_GNUC_UNUSED, double *seconds G_GNUC_UNUSED)
{
    return ENOSYS;
}

#endif
