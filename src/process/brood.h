/* The processes that we started, and those that they started in turn and left behind. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Brood Brood;

/* On Linux this makes us the parent of any descendant whose own parent ends, unless we have
 * children already, such as a shell's process substitution, whose descendants are not ours. */
Brood *brood_new(void);
void brood_free(Brood *brood);

/* Take this lock while starting a child, so that no thread mistakes the child for an orphan. */
void brood_lock(Brood *brood);
/* Records the child `id` (0 if none was started) and releases the lock. The caller reaps that
 * child. */
void brood_add_and_unlock(Brood *brood, uint32_t id);

/* Reaps adopted processes that have ended, and no other. */
void brood_reap_orphans(Brood *brood);

/* Returns "name (id)" strings for the processes that were left behind and not reported before. With
 * `kill_them` they are killed, as are their own descendants. */
GPtrArray *brood_leftovers(Brood *brood, bool kill_them);
