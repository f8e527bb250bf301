#include "run/workers.h"

#include <stdatomic.h>

/* No progress is shown for work that ends within this time. */
static const gint64 QUIET_MICROSECONDS = 700 * G_TIME_SPAN_MILLISECOND;
static const gint64 TICK_MICROSECONDS = 100 * G_TIME_SPAN_MILLISECOND;

typedef struct {
    const WorkerPool *pool;
    _Atomic size_t next_task;
    _Atomic unsigned next_worker;
    GMutex lock;
    GCond changed;
    bool *done;
} PoolState;

static void *work(void *context)
{
    PoolState *state = context;
    const unsigned worker = atomic_fetch_add(&state->next_worker, 1);
    for (size_t task = 0;
         (task = atomic_fetch_add(&state->next_task, 1)) < state->pool->results->len;) {
        state->pool->work(state->pool->context, task, worker);
        g_mutex_lock(&state->lock);
        state->done[task] = true;
        g_cond_signal(&state->changed);
        g_mutex_unlock(&state->lock);
    }
    return NULL;
}

static void report_progress(const WorkerPool *pool, size_t task)
{
    const Progress progress = {
        pool->verb,         task,
        pool->results->len, pool->bytes_done != NULL ? atomic_load(pool->bytes_done) : 0,
        pool->bytes_in_all, NULL};
    pool->observer->progress(pool->observer->context, &progress);
}

static void wait_for(PoolState *state, size_t task, gint64 show_from)
{
    const Observer *observer = state->pool->observer;
    bool reported = false;
    g_mutex_lock(&state->lock);
    while (!state->done[task]) {
        const gint64 now = g_get_monotonic_time();
        if (now >= show_from) {
            report_progress(state->pool, task);
            reported = true;
        }
        g_cond_wait_until(&state->changed, &state->lock, now + TICK_MICROSECONDS);
    }
    g_mutex_unlock(&state->lock);
    if (reported) {
        observer->progress(observer->context, NULL);
    }
}

void pool_run(const WorkerPool *pool)
{
    g_autofree bool *done = g_new0(bool, pool->results->len);
    PoolState state = {.pool = pool, .done = done};
    g_mutex_init(&state.lock);
    g_cond_init(&state.changed);
    const bool watched = pool->observer->progress != NULL;
    const size_t wanted =
        pool->results->len > 1 || watched ? MIN(pool->threads, pool->results->len) : 0;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (GThread *thread = NULL;
         threads->len < wanted &&
         (thread = g_thread_try_new("worker", work, &state, NULL)) != NULL;) {
        g_ptr_array_add(threads, thread);
    }
    if (threads->len == 0) {
        work(&state);
    }
    const gint64 show_from = watched ? g_get_monotonic_time() + QUIET_MICROSECONDS : G_MAXINT64;
    for (size_t task = 0; task < pool->results->len; task++) {
        wait_for(&state, task, show_from);
        messages_deliver(((InputResult *)pool->results->pdata[task])->messages, pool->observer);
    }
    for (guint i = 0; i < threads->len; i++) {
        g_thread_join(threads->pdata[i]);
    }
    g_mutex_clear(&state.lock);
    g_cond_clear(&state.changed);
}
