#include "process/load.h"

#include "process/family.h"
#include "process/inspect.h"

#include <fcntl.h>
#include <unistd.h>

enum { LOOK_MICROSECONDS = 20000 };

struct Load {
    const char *command;
    Child *server;
    Brood *brood;
    const _Atomic bool *interrupted;
    GThread *thread; /* it returns the failure */
};

/* False if the server has gone first. */
static bool await_listener(const Load *load)
{
    g_autoptr(Family) family = family_new(child_id(load->server));
    for (; !*child_gone(load->server); g_usleep(LOOK_MICROSECONDS)) {
        const GArray *members = family_members(family);
        for (guint i = 0; i < members->len; i++) {
            if (inspect_listens(g_array_index(members, uint32_t, i))) {
                return true;
            }
        }
    }
    return false;
}

static char *run_command(const Load *load)
{
    char *argv[] = {(char *)"/bin/sh", (char *)"-c", (char *)load->command, NULL};
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const int messages = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    g_autoptr(GError) error = NULL;
    Child *child = child_start(&(ChildPlan){load->brood, argv, NULL, nothing, messages, INHERITED,
                                            .interrupted = load->interrupted, .stops_group = true},
                               &error);
    close(nothing);
    close(messages);
    if (child == NULL) {
        return g_strdup_printf("got no load, since /bin/sh could not run the --load command: %s",
                               error->message);
    }
    while (!*child_gone(child) && !*child_gone(load->server)) {
        g_usleep(LOOK_MICROSECONDS / 4);
    }
    child_stop(child);
    const Ending ending = child_finish(child);
    if (ending.stop != STOP_NONE) {
        return g_strdup("ended before the --load command finished");
    }
    g_autofree char *how = ending_text(ending);
    return ending_is_failure(ending)
               ? g_strconcat("was not tested, since the --load command ", how, NULL)
               : NULL;
}

static void *conduct(void *context)
{
    const Load *load = context;
    char *failure = await_listener(load)
                        ? run_command(load)
                        : g_strdup("never listened on a socket, so the --load command was not run");
    child_stop(load->server);
    return failure;
}

Load *load_start(const char *command, Child *server, Brood *brood, const _Atomic bool *interrupted)
{
    Load *load = g_memdup2(&(Load){command, server, brood, interrupted, NULL}, sizeof(Load));
    load->thread = g_thread_new("load", conduct, load);
    return load;
}

char *load_finish(Load *load)
{
    char *failure = g_thread_join(load->thread);
    g_free(load);
    return failure;
}
