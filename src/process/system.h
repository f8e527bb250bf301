/* What Linux offers for watching and confining processes. On other systems these functions have no
 * effect, and return false or nothing; but see system_confine. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t id, parent, group;
    char name[16];
    bool ended;         /* it only waits to be reaped */
    double cpu_seconds; /* of all its threads */
    int64_t started;    /* Unix time, in microseconds */
    int64_t birth;      /* the start in ticks since boot, which no change of the clock moves */
} ProcessEntry;

/* False if there is no such process. */
bool system_process(uint32_t id, ProcessEntry *entry);
/* Lists all processes, as an array of ProcessEntry. */
GArray *system_processes(void);
/* The first number after "NAME:" in the process's status, or 0. */
uint64_t system_status(uint32_t id, const char *name);
/* The process's argv, or only its name if that cannot be read. Free it with g_strfreev. */
char **system_command(const ProcessEntry *process);
/* How many more bytes we can use before the machine, or our container, runs out. */
uint64_t system_free_memory(void);

/* Makes this process the parent of any descendant whose own parent ends. */
bool system_adopt_orphans(void);

/* Whether system_confine exists on this system. */
bool system_can_confine(void);

/* Has the caller killed when `parent` ends. Call this and system_confine between fork and exec. */
void system_die_with(int parent);
/* From now on, the caller is killed as soon as it reserves a heap or starts a thread or a timer.
 * GHC's runtime does those after it has read its options, and before it runs any Haskell code. If
 * the caller cannot be confined, it is killed at once. */
void system_confine(void);
