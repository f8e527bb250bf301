/* What Linux offers for watching and confining processes. Elsewhere each of these does nothing, and
 * says so. */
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
} ProcessEntry;

/* False if there is no such process. */
bool system_process(uint32_t id, ProcessEntry *entry);
/* Of ProcessEntry. */
GArray *system_processes(void);

/* Makes this process the parent of any descendant whose own parent ends. */
bool system_adopt_orphans(void);

/* Whether system_confine exists on this system. */
bool system_can_confine(void);

/* These two are for a child, between fork and exec. The first kills it when `parent` ends. */
void system_die_with(int parent);
/* The child is killed as soon as it reserves a heap or starts a thread or a timer. GHC's runtime
 * does those after it has read its options, and before it runs any Haskell code. If the child
 * cannot be confined, it is killed at once. */
void system_confine(void);
