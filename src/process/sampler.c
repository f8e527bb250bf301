#include "process/sampler.h"

#include "process/system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The waits are in microseconds. Samples are cheap, and are 1/LOOKS of the elapsed time apart.
 * Deliveries are 1/DELIVERIES of it apart, so a day has only some thousands. */
enum { SHORTEST_WAIT = 500, LONGEST_WAIT = 100000, LOOKS = 200, DELIVERIES = 300 };

struct Sampler {
    int statm; /* stays bound to the process, even if its id is used again */
    int64_t started;
    SampleFunction deliver;
    void *context;
    GThread *thread;
    _Atomic bool stopping, ended;
};

#ifdef __linux__
Sampler *sampler_open(uint32_t pid, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/statm", pid);
    const int statm = open(path, O_RDONLY | O_CLOEXEC);
    if (statm < 0) {
        error_set(error, ERROR_INPUT,
                  "cannot watch process %u: %s; give the id of the running program", pid,
                  errno == ENOENT ? "there is none" : g_strerror(errno));
        return NULL;
    }
    Sampler *sampler = g_new0(Sampler, 1);
    sampler->statm = statm;
    ProcessEntry process;
    sampler->started = system_process(pid, &process) ? process.started : g_get_real_time();
    return sampler;
}
#else
Sampler *sampler_open(uint32_t pid, GError **error)
{
    error_set(error, ERROR_INPUT,
              "cannot watch process %u: resident memory is sampled only on Linux", pid);
    return NULL;
}
#endif

int64_t sampler_started(const Sampler *sampler)
{
    return sampler->started;
}

/* Takes a sample. statm begins with three counts of pages: total, resident and file-backed. */
static bool look(const Sampler *sampler, ResidentSample *sample)
{
    char text[128] = "";
    char *rest = text;
    if (pread(sampler->statm, text, sizeof text - 1, 0) <= 0 ||
        g_ascii_strtoull(text, &rest, 10) == 0) {
        return false;
    }
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t resident = g_ascii_strtoull(rest, &rest, 10);
    const uint64_t mapped = g_ascii_strtoull(rest, NULL, 10);
    *sample =
        (ResidentSample){(double)MAX(g_get_real_time() - sampler->started, 0) / G_USEC_PER_SEC,
                         (resident - MIN(resident, mapped)) * page, mapped * page};
    return true;
}

static void *watch(void *context)
{
    Sampler *sampler = context;
    const int64_t begun = g_get_monotonic_time();
    int64_t due = 0;
    ResidentSample highest = {0};
    for (ResidentSample sample; !sampler->stopping && look(sampler, &sample);) {
        const int64_t age = g_get_monotonic_time() - begun;
        if (sample.anonymous >= highest.anonymous) {
            highest = sample;
        }
        if (age >= due) {
            sampler->deliver(sampler->context, highest);
            highest = (ResidentSample){0};
            due = age + MIN(age / DELIVERIES, (int64_t)LONGEST_WAIT * LOOKS);
        }
        g_usleep((gulong)CLAMP(age / LOOKS, SHORTEST_WAIT, LONGEST_WAIT));
    }
    if (highest.anonymous > 0) {
        sampler->deliver(sampler->context, highest);
    }
    sampler->ended = true;
    return NULL;
}

void sampler_start(Sampler *sampler, SampleFunction deliver, void *context)
{
    sampler->deliver = deliver;
    sampler->context = context;
    sampler->thread = g_thread_new("sampler", watch, sampler);
}

bool sampler_ended(const Sampler *sampler)
{
    return sampler->ended;
}

void sampler_free(Sampler *sampler)
{
    sampler->stopping = true;
    g_clear_pointer(&sampler->thread, g_thread_join);
    close(sampler->statm);
    g_free(sampler);
}
