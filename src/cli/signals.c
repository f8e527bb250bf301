#include "cli/signals.h"

#include "base/files.h"

#include <signal.h>

/* It belongs to a thread that lasts as long as the process. */
typedef struct {
    sigset_t signals;
    bool following;
    _Atomic bool interrupted;
} Watch;

static void *await_signals(void *context)
{
    Watch *watch = context;
    int number = 0;
    while (sigwait(&watch->signals, &number) == 0 && watch->following && !watch->interrupted) {
        watch->interrupted = true;
    }
    files_stop_replacing();
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watch->signals, NULL);
    (void)raise(number);
    return NULL;
}

/* A shell has its background jobs ignore SIGINT, and a follower must still be able to end. */
const _Atomic bool *signals_watch(bool following)
{
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP};
    Watch *watch = g_new0(Watch, 1);
    watch->following = following;
    sigemptyset(&watch->signals);
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBERS); i++) {
        struct sigaction inherited;
        if ((following && NUMBERS[i] == SIGINT) ||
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
