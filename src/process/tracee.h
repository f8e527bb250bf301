/* A running process whose memory we read, whether or not we started it. */
#pragma once

#include "base/process_view.h"

typedef struct Tracee Tracee;

/* Fails, with the cause and what to do, if the process is not there or not ours to read. */
Tracee *tracee_open(uint32_t pid, unsigned threads, GError **error);
void tracee_free(Tracee *tracee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracee, tracee_free)

const ProcessView *tracee_view(const Tracee *tracee);
/* The process's argv, ending in NULL. It belongs to the tracee. */
char **tracee_command(const Tracee *tracee);
/* When it started: Unix time, in microseconds. */
int64_t tracee_started(const Tracee *tracee);
/* Whether it has ended, even if another process has its id now. */
bool tracee_is_gone(const Tracee *tracee);
