#include "cli/signals.h"

#include "base/files.h"

#include <signal.h>

/* timeout(1) signals the process and then its group, and a closing terminal does likewise. So a
 * second signal within REPEAT_WINDOW microseconds counts as the same request. */
enum { REPEAT_WINDOW = 1000000 };

/* A Watch is never freed, since its thread lasts as long as the process. */
typedef struct {
    sigset_t signals;
    bool winds_up;
    _Atomic bool interrupted;
} Watch;

static void *await_signals(void *context)
{
    Watch *watch = context;
    int number = 0;
    sigwait(&watch->signals, &number);
    const gint64 first = g_get_monotonic_time();
    watch->interrupted = watch->winds_up;
    while (watch->winds_up && g_get_monotonic_time() - first < REPEAT_WINDOW) {
        sigwait(&watch->signals, &number);
    }
    files_stop_replacing();
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watch->signals, NULL);
    (void)raise(number);
    return NULL;
}

/* If the run winds up, SIGINT is watched even when it was ignored, since a shell has its background
 * jobs ignore it, and a follower must still be able to end. */
const _Atomic bool *signals_watch(bool winds_up)
{
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP};
    Watch *watch = g_new0(Watch, 1);
    watch->winds_up = winds_up;
    sigemptyset(&watch->signals);
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBERS); i++) {
        struct sigaction inherited;
        if ((winds_up && NUMBERS[i] == SIGINT) ||
            (sigaction(NUMBERS[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)) {
            sigaddset(&watch->signals, NUMBERS[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &watch->signals, NULL);
    GThread *thread = g_thread_try_new("signals", await_signals, watch, NULL);
    if (thread != NULL) {
        g_thread_unref(thread);
    } else {
        pthread_sigmask(SIG_UNBLOCK, &watch->signals, NULL);
    }
    return &watch->interrupted;
}
