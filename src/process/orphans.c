#include "process/orphans.h"

#ifdef __linux__

#include "base/text.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool has_children(void)
{
    siginfo_t unused;
    return waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
}

bool orphans_adopt(void)
{
    return !has_children() && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

/* In /proc/PID/stat, the name is followed by a letter for the state, and then the parent. */
static bool is_child(const char *process)
{
    g_autofree char *path = g_strdup_printf("/proc/%s/stat", process);
    g_autofree char *text = NULL;
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    return name_end != NULL && g_ascii_strtoll(name_end + strlen(") S"), NULL, 10) == getpid();
}

/* The children of one that is killed become ours in turn. */
void orphans_kill(void)
{
    for (bool found = true; found && has_children();) {
        g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
        found = false;
        for (const char *name; processes != NULL && (name = g_dir_read_name(processes)) != NULL;) {
            const pid_t id = (pid_t)g_ascii_strtoll(name, NULL, 10);
            if (text_is_digits(name) && is_child(name) && kill(id, SIGKILL) == 0) {
                found |= waitpid(id, NULL, 0) == id;
            }
        }
    }
}

void orphans_die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

#else

bool orphans_adopt(void)
{
    return false;
}

void orphans_kill(void)
{
}

void orphans_die_with_parent(void)
{
}

#endif
