#include "cli/crew.h"

#include "base/units.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static const gint64 QUIET_MICROSECONDS =
    700 * G_TIME_SPAN_MILLISECOND; /* short work shows nothing */
static const gint64 TICK_MICROSECONDS = 100 * G_TIME_SPAN_MILLISECOND;

typedef struct {
    const Crew *crew;
    _Atomic size_t next_task;
    _Atomic unsigned next_worker;
    GMutex lock;
    GCond changed;
    bool *done;
    bool progress_shown;
} Shift;

static void *work(void *context)
{
    Shift *shift = context;
    const unsigned worker = atomic_fetch_add(&shift->next_worker, 1);
    for (size_t task = 0;
         (task = atomic_fetch_add(&shift->next_task, 1)) < shift->crew->task_count;) {
        shift->crew->work(shift->crew->context, task, worker);
        g_mutex_lock(&shift->lock);
        shift->done[task] = true;
        g_cond_signal(&shift->changed);
        g_mutex_unlock(&shift->lock);
    }
    return NULL;
}

static void show_progress(Shift *shift, size_t task)
{
    const Crew *crew = shift->crew;
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "\r\033[Khp2chart: %s", crew->verb);
    if (crew->task_count > 1) {
        g_string_append_printf(line, " %zu of %zu", task + 1, crew->task_count);
    }
    if (crew->bytes_done != NULL) {
        g_string_append_printf(line, ", %s",
                               show_bytes((double)atomic_load(crew->bytes_done)).text);
    }
    if (crew->bytes_in_all > 0) {
        g_string_append_printf(line, " of %s", show_bytes((double)crew->bytes_in_all).text);
    }
    shift->progress_shown = fputs(line->str, stderr) >= 0;
}

static void wait_for(Shift *shift, size_t task, gint64 show_from)
{
    g_mutex_lock(&shift->lock);
    while (!shift->done[task]) {
        const gint64 now = g_get_monotonic_time();
        if (now >= show_from) {
            show_progress(shift, task);
        }
        g_cond_wait_until(&shift->changed, &shift->lock, now + TICK_MICROSECONDS);
    }
    g_mutex_unlock(&shift->lock);
    if (shift->progress_shown) {
        shift->progress_shown = fputs("\r\033[K", stderr) < 0;
    }
}

void crew_run(const Crew *crew)
{
    g_autofree bool *done = g_new0(bool, crew->task_count);
    Shift shift = {.crew = crew, .done = done};
    g_mutex_init(&shift.lock);
    g_cond_init(&shift.changed);
    const bool watched = crew->verb != NULL && isatty(STDERR_FILENO) && g_getenv("CI") == NULL &&
                         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    const size_t wanted =
        crew->task_count > 1 || watched ? MIN(crew->threads, crew->task_count) : 0;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (GThread *thread = NULL;
         threads->len < wanted &&
         (thread = g_thread_try_new("worker", work, &shift, NULL)) != NULL;) {
        g_ptr_array_add(threads, thread);
    }
    if (threads->len == 0) {
        work(&shift);
    }
    const gint64 show_from = watched ? g_get_monotonic_time() + QUIET_MICROSECONDS : G_MAXINT64;
    for (size_t task = 0; task < crew->task_count; task++) {
        wait_for(&shift, task, show_from);
        crew->finished(crew->context, task);
    }
    for (guint i = 0; i < threads->len; i++) {
        g_thread_join(threads->pdata[i]);
    }
    g_mutex_clear(&shift.lock);
    g_cond_clear(&shift.changed);
}
