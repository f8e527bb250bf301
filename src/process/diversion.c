#include "process/diversion.h"

#include "base/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* If we are killed, the program dies too. The keeper waits this long for that before it restores
 * the user's file. */
static const struct timespec TIME_TO_DIE = {.tv_nsec = 20000000};

struct Diversion {
    char *name, *target, *saved;
    pid_t keeper; /* 0 if the name is the target already */
    int line;     /* a socket to the keeper */
};

/* The keeper process, which makes the link and undoes it. Being forked from threads, it makes only
 * system calls. It locks the directory, since another run of the program may want the name too. */
static void keep(const Diversion *diversion, int line)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    flock(open(".", O_RDONLY | O_CLOEXEC), LOCK_EX);
    const bool saved = rename(diversion->name, diversion->saved) == 0;
    const bool linked =
        (saved || errno == ENOENT) && symlink(diversion->target, diversion->name) == 0;
    const int problem = linked ? 0 : errno;
    char done = 0;
    if (write(line, &problem, sizeof problem) > 0 && read(line, &done, 1) != 1) {
        nanosleep(&TIME_TO_DIE, NULL);
    }
    if (saved) {
        (void)rename(diversion->saved, diversion->name);
    } else if (linked) {
        unlink(diversion->name);
    }
}

/* Returns an errno, or 0. */
static int start_keeper(Diversion *diversion)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return errno;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    diversion->line = ends[0];
    diversion->keeper = fork();
    if (diversion->keeper == 0) {
        close(ends[0]);
        keep(diversion, ends[1]);
        (void)raise(SIGKILL);
    }
    int problem = errno;
    close(ends[1]);
    if (diversion->keeper > 0 && read(diversion->line, &problem, sizeof problem) <= 0) {
        problem = EIO;
    }
    return problem;
}

static bool is_target_already(const char *name, const char *target)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *target_name = g_path_get_basename(target);
    return g_str_equal(name, target_name) && files_are_one(folder, ".");
}

Diversion *diversion_begin(const char *name, const char *target, GError **error)
{
    g_autofree char *unique = g_uuid_string_random();
    Diversion *diversion = g_new(Diversion, 1);
    *diversion = (Diversion){g_strdup(name), g_strdup(target),
                             g_strdup_printf("%s.saved-%.8s", name, unique), 0, -1};
    const int problem = is_target_already(name, target) ? 0 : start_keeper(diversion);
    if (problem == 0) {
        return diversion;
    }
    error_set(error, ERROR_OUTPUT,
              "programs built by this GHC write %s in the current directory, and that failed: %s; "
              "run hp2chart from another directory",
              name, g_strerror(problem));
    diversion_end(diversion, NULL);
    return NULL;
}

void diversion_end(Diversion *diversion, const _Atomic bool *gone)
{
    while (gone != NULL && !*gone && !g_file_test(diversion->target, G_FILE_TEST_EXISTS)) {
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    if (diversion->keeper > 0 && write(diversion->line, "", 1) == 1) {
        waitpid(diversion->keeper, NULL, 0);
    }
    if (diversion->line >= 0) {
        close(diversion->line);
    }
    g_free(diversion->name);
    g_free(diversion->target);
    g_free(diversion->saved);
    g_free(diversion);
}
