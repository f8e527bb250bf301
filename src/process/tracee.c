#include "process/tracee.h"

#include "process/address_space.h"
#include "process/freeze.h"
#include "process/system.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct Tracee {
    ProcessEntry process;
    AddressSpace *space;
    char **command;
    ProcessView view;
};

static bool refuse_tracing(uint32_t pid, GError **error)
{
    const uint64_t tracer = system_status(pid, "TracerPid");
    if (tracer != 0) {
        return error_set(error, ERROR_INPUT,
                         "process %" G_GUINT64_FORMAT " is tracing it already, and Linux allows "
                         "only one tracer; detach that debugger, and try again",
                         tracer);
    }
    if (geteuid() == 0) {
        return error_set(error, ERROR_INPUT,
                         "Linux does not let hp2chart trace it; in a container, add the SYS_PTRACE "
                         "capability, or run hp2chart on the host");
    }
    return error_set(error, ERROR_INPUT,
                     "%s; run hp2chart with sudo, or start the program with hp2chart --run",
                     system_status(pid, "Uid") != geteuid()
                         ? "it belongs to another user"
                         : "this system lets a process trace only those that it started");
}

static const GArray *list_regions(void *context)
{
    return address_space_regions(((Tracee *)context)->space);
}

static bool read_memory(void *context, const Transfer *transfers, size_t count)
{
    return address_space_read(((Tracee *)context)->space, transfers, count);
}

static bool hold(void *context, StandstillFunction function, void *argument, double *seconds,
                 GError **error)
{
    const Tracee *tracee = context;
    const uint32_t pid = tracee->process.id;
    int failure = tracee_is_gone(tracee) ? ESRCH : freeze_process(pid, function, argument, seconds);
    if (failure == EPERM && system_status(pid, "TracerPid") == 0) {
        /* An earlier tracer of ours may have been letting go of a thread. */
        g_usleep(G_USEC_PER_SEC / 100);
        failure = freeze_process(pid, function, argument, seconds);
    }
    switch (failure) {
    case 0:
        return true;
    case EPERM:
        return refuse_tracing(pid, error);
    case ETIMEDOUT:
        return error_set(
            error, ERROR_INPUT,
            "one of its threads would not stop, as when it waits for a disk; try again");
    default:
        return error_set(error, ERROR_INPUT, "it ended before its heap could be copied");
    }
}

/* Reading from address 0 always fails, and the way in which it fails tells whether we may read. */
static bool check_access(const Tracee *tracee, GError **error)
{
    uint8_t byte = 0;
    if (!view_read(&tracee->view, 0, &byte, 1) && errno == EPERM) {
        return refuse_tracing(tracee->process.id, error);
    }
    return true;
}

Tracee *tracee_open(uint32_t pid, unsigned threads, GError **error)
{
    ProcessEntry process;
    if (!freeze_is_possible()) {
        error_set(error, ERROR_INPUT,
                  "the heap of a running program can be read only on x86-64 Linux; run the program "
                  "with +RTS -hT -l, and give its eventlog");
        return NULL;
    }
    if (!system_process(pid, &process) || process.ended) {
        error_set(error, ERROR_INPUT,
                  "there is no such process; give the id of the running program");
        return NULL;
    }
    g_autoptr(Tracee) tracee = g_new(Tracee, 1);
    *tracee = (Tracee){process,
                       address_space_new(pid, threads),
                       system_command(&process),
                       {tracee, list_regions, read_memory, hold}};
    return check_access(tracee, error) ? g_steal_pointer(&tracee) : NULL;
}

void tracee_free(Tracee *tracee)
{
    address_space_free(tracee->space);
    g_strfreev(tracee->command);
    g_free(tracee);
}

const ProcessView *tracee_view(const Tracee *tracee)
{
    return &tracee->view;
}

char **tracee_command(const Tracee *tracee)
{
    return tracee->command;
}

int64_t tracee_started(const Tracee *tracee)
{
    return tracee->process.started;
}

bool tracee_is_gone(const Tracee *tracee)
{
    ProcessEntry now;
    return !system_process(tracee->process.id, &now) || now.ended ||
           now.birth != tracee->process.birth;
}
