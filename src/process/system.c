#include "process/system.h"

#include "base/text.h"

#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

/* The fields of /proc/PID/stat that follow the name. */
enum { STAT_STATE, STAT_PARENT, STAT_GROUP, STAT_USER = 11, STAT_SYSTEM, STAT_START = 19 };

static int64_t time_of_boot(void)
{
    struct timespec up;
    clock_gettime(CLOCK_BOOTTIME, &up);
    return g_get_real_time() - (up.tv_sec * G_USEC_PER_SEC + up.tv_nsec / 1000);
}

bool system_process(uint32_t id, ProcessEntry *entry)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/stat", id);
    g_autofree char *text = NULL;
    char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    g_auto(GStrv) fields = g_strsplit(name_end != NULL ? name_end + strlen(") ") : "", " ", -1);
    if (name_end == NULL || g_strv_length(fields) <= STAT_START) {
        return false;
    }
    int64_t numbers[STAT_START + 1];
    for (size_t i = 0; i <= STAT_START; i++) {
        numbers[i] = g_ascii_strtoll(fields[i], NULL, 10);
    }
    const int64_t ticks = sysconf(_SC_CLK_TCK);
    *entry = (ProcessEntry){
        id,
        (uint32_t)numbers[STAT_PARENT],
        (uint32_t)numbers[STAT_GROUP],
        .ended = fields[STAT_STATE][0] == 'Z',
        .cpu_seconds = (double)(numbers[STAT_USER] + numbers[STAT_SYSTEM]) / (double)ticks,
        .started = time_of_boot() + numbers[STAT_START] * G_USEC_PER_SEC / ticks,
        .birth = numbers[STAT_START]};
    *name_end = '\0';
    g_strlcpy(entry->name, text + strcspn(text, "(") + 1, sizeof entry->name);
    return true;
}

bool system_adopt_orphans(void)
{
    return prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

bool system_can_confine(void)
{
    return sizeof(void *) == sizeof(uint64_t) && G_BYTE_ORDER == G_LITTLE_ENDIAN;
}

/* getppid is checked since the parent may have ended before the prctl call. */
void system_die_with(int parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        (void)raise(SIGKILL);
    }
}

#define KILL_ON(call)                                                                              \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (call), 0, 1),                                             \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)

void system_confine(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        KILL_ON(SYS_timer_create),
        KILL_ON(SYS_timerfd_create),
        KILL_ON(SYS_clone),
        KILL_ON(SYS_clone3),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[3])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, MAP_NORESERVE, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
              &(struct sock_fprog){G_N_ELEMENTS(rules), rules}) != 0) {
        (void)raise(SIGKILL);
    }
}

#else

bool system_process(uint32_t id G_GNUC_UNUSED, ProcessEntry *entry G_GNUC_UNUSED)
{
    return false;
}

bool system_adopt_orphans(void)
{
    return false;
}

bool system_can_confine(void)
{
    return false;
}

void system_die_with(int parent G_GNUC_UNUSED)
{
}

void system_confine(void)
{
    (void)raise(SIGKILL);
}

#endif

GArray *system_processes(void)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(ProcessEntry));
    g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        ProcessEntry entry;
        if (text_is_digits(name) &&
            system_process((uint32_t)g_ascii_strtoull(name, NULL, 10), &entry)) {
            g_array_append_val(all, entry);
        }
    }
    return all;
}

/* The number that follows `lead` in a file; `otherwise` if there is none. */
static uint64_t number_in(const char *path, const char *lead, uint64_t otherwise)
{
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, lead) : NULL;
    if (found == NULL) {
        return otherwise;
    }
    char *end = NULL;
    const uint64_t number = g_ascii_strtoull(found + strlen(lead), &end, 10);
    return end != found + strlen(lead) ? number : otherwise;
}

uint64_t system_status(uint32_t id, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/status", id);
    g_autofree char *lead = g_strdup_printf("\n%s:", name);
    return number_in(path, lead, 0);
}

char **system_command(const ProcessEntry *process)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/cmdline", process->id);
    g_autofree char *text = NULL;
    size_t size = 0;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!g_file_get_contents(path, &text, &size, NULL) || size == 0) {
        g_strv_builder_add(words, process->name);
    }
    for (size_t at = 0; at < size; at += strlen(text + at) + 1) {
        g_strv_builder_add(words, text + at);
    }
    return g_strv_builder_end(words);
}

/* The bytes left under the memory limit of the cgroup at `folder`. Cached files do not count as
 * used, since the kernel drops them. */
static uint64_t room_in_group(const char *folder)
{
    g_autofree char *limit_path = g_strconcat(folder, "/memory.max", NULL);
    g_autofree char *use_path = g_strconcat(folder, "/memory.stat", NULL);
    const uint64_t limit = number_in(limit_path, "", UINT64_MAX);
    return limit - MIN(limit, number_in(use_path, "anon ", 0));
}

uint64_t system_free_memory(void)
{
    static const char GROUPS[] = "/sys/fs/cgroup";
    uint64_t room = number_in("/proc/meminfo", "MemAvailable:", UINT64_MAX / 1024) * 1024;
    g_autofree char *membership = NULL;
    char *own = g_file_get_contents("/proc/self/cgroup", &membership, NULL, NULL)
                    ? strstr(membership, "0::/")
                    : NULL;
    g_autofree char *folder =
        g_strconcat(GROUPS, own != NULL ? g_strchomp(own + strlen("0::")) : "", NULL);
    for (; strlen(folder) >= strlen(GROUPS); *strrchr(folder, '/') = '\0') {
        room = MIN(room, room_in_group(folder));
    }
    return room;
}
