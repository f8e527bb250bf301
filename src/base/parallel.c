#include "base/parallel.h"

#include <glib.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    size_t count;
    TaskFunction function;
    void *context;
    _Atomic size_t next;
} Tasks;

static void *work(void *context)
{
    Tasks *tasks = context;
    for (size_t task; (task = atomic_fetch_add(&tasks->next, 1)) < tasks->count;) {
        tasks->function(tasks->context, task);
    }
    return NULL;
}

void parallel_for(size_t count, unsigned threads, TaskFunction function, void *context)
{
    Tasks tasks = {count, function, context, 0};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (size_t i = 1; i < MIN(count, (size_t)threads); i++) {
        g_ptr_array_add(helpers, g_thread_new("task", work, &tasks));
    }
    work(&tasks);
    for (guint i = 0; i < helpers->len; i++) {
        g_thread_join(helpers->pdata[i]);
    }
}

unsigned parallel_cores(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    return g_get_num_processors();
}
