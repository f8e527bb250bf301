/* Walks threads, and repairs the stacks of those that were running. */
#pragma once

#include "heap/graph/walker.h"

/* Adds a node for the thread at `address`, unless it has one, and pushes what it holds. */
void threads_visit(Walker *walker, uint64_t address, uint32_t parent, uint32_t slot);

/* Does what the runtime would on stopping the thread: sets its stack pointer to a whole frame, and
 * marks the thunks that it is evaluating. The words above that frame join its guesses. */
void threads_settle(Walker *walker, Running *running);

/* Adds a node for the running thread's registers, and pushes those of its guesses that point to
 * objects. */
void threads_guess(Walker *walker, const Running *running);
