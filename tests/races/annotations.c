/* GLib locks with futexes, which ThreadSanitizer cannot see. The linker's --wrap sends the
 * program's calls here, where it is told of them. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAPPED(Result, name, parameters)                                                          \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters

WRAPPED(void, g_mutex_lock, (GMutex * mutex))
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAPPED(void, g_mutex_unlock, (GMutex * mutex))
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAPPED(void, g_cond_wait, (GCond * condition, GMutex *mutex))
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAPPED(gboolean, g_cond_wait_until, (GCond * condition, GMutex *mutex, gint64 end))
{
    __tsan_release(mutex);
    const gboolean signalled = __real_g_cond_wait_until(condition, mutex, end);
    __tsan_acquire(mutex);
    return signalled;
}

WRAPPED(void, g_async_queue_push, (GAsyncQueue * queue, void *item))
{
    __tsan_release(queue);
    __real_g_async_queue_push(queue, item);
}

WRAPPED(void *, g_async_queue_pop, (GAsyncQueue * queue))
{
    void *item = __real_g_async_queue_pop(queue);
    __tsan_acquire(queue);
    return item;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
