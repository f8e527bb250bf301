/* Holds every thread of a process still for a moment, with ptrace.
 *
 * No signal is sent. If we end meanwhile, for whatever reason, the kernel lets the process go on
 * with any signal that it was about to get. A process that was stopped stays stopped. */
#pragma once

#include "base/process_view.h"

/* True if freeze_process works here: only on x86-64 Linux. */
bool freeze_is_possible(void);

/* As ProcessView's `hold`, but it returns 0 or an errno: ESRCH if the process is gone, EPERM if it
 * may not be traced, and ETIMEDOUT if a thread would not stop. `function` runs on another thread.
 */
int freeze_process(uint32_t pid, StandstillFunction function, void *argument, double *seconds);
