#include "process/brood.h"

#include "process/system.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

struct Brood {
    GMutex lock;
    GHashTable *started;  /* the ids of our own children, each of which may lead a group */
    GHashTable *reported; /* the ids of the leftovers that have been reported */
    bool adopts;
};

Brood *brood_new(void)
{
    (void)signal(SIGCHLD, SIG_DFL); /* if it was ignored, no status would be kept */
    siginfo_t unused;
    const bool has_children = waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
    Brood *brood = g_new0(Brood, 1);
    g_mutex_init(&brood->lock);
    brood->started = g_hash_table_new(NULL, NULL);
    brood->reported = g_hash_table_new(NULL, NULL);
    brood->adopts = !has_children && system_adopt_orphans();
    return brood;
}

void brood_free(Brood *brood)
{
    g_hash_table_unref(brood->started);
    g_hash_table_unref(brood->reported);
    g_mutex_clear(&brood->lock);
    g_free(brood);
}

void brood_lock(Brood *brood)
{
    g_mutex_lock(&brood->lock);
}

void brood_add_and_unlock(Brood *brood, uint32_t id)
{
    if (id > 0) {
        g_hash_table_add(brood->started, GUINT_TO_POINTER(id));
    }
    g_mutex_unlock(&brood->lock);
}

static bool was_started(const Brood *brood, uint32_t id)
{
    return g_hash_table_contains(brood->started, GUINT_TO_POINTER(id));
}

void brood_reap_orphans(Brood *brood)
{
    g_mutex_lock(&brood->lock);
    for (bool reaped = brood->adopts; reaped;) {
        siginfo_t ended = {0};
        reaped = waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid > 0 &&
                 ended.si_code != CLD_TRAPPED && !was_started(brood, (uint32_t)ended.si_pid) &&
                 waitpid(ended.si_pid, NULL, WNOHANG) > 0;
    }
    g_mutex_unlock(&brood->lock);
}

static bool is_leftover(const Brood *brood, const ProcessEntry *process)
{
    const bool adopted = brood->adopts && process->parent == (uint32_t)getpid();
    return (adopted || was_started(brood, process->group)) && !process->ended &&
           !was_started(brood, process->id) &&
           !g_hash_table_contains(brood->reported, GUINT_TO_POINTER(process->id));
}

/* Killing a process makes its children ours, so the search repeats until it kills nothing. */
GPtrArray *brood_leftovers(Brood *brood, bool kill_them)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (bool killed = true; killed;) {
        g_autoptr(GArray) processes = system_processes();
        killed = false;
        for (guint i = 0; i < processes->len; i++) {
            const ProcessEntry *process = &g_array_index(processes, ProcessEntry, i);
            if (!is_leftover(brood, process)) {
                continue;
            }
            g_ptr_array_add(names, g_strdup_printf("%s (%u)", process->name, process->id));
            g_hash_table_add(brood->reported, GUINT_TO_POINTER(process->id));
            if (kill_them && kill((pid_t)process->id, SIGKILL) == 0) {
                waitpid((pid_t)process->id, NULL, 0);
                killed = true;
            }
        }
    }
    return names;
}
