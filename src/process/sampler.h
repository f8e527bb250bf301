/* Samples the resident memory of a running process, on a thread of its own. Linux only. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    double seconds; /* since the process started */
    uint64_t anonymous, mapped;
} ResidentSample;

/* Called on the sampler's thread with the highest sample since the previous call. The longer the
 * process has been watched, the rarer are the calls. */
typedef void (*SampleFunction)(void *context, ResidentSample sample);

typedef struct Sampler Sampler;

/* NULL if there is no such process, or the system cannot tell. */
Sampler *sampler_open(uint32_t pid, GError **error);
/* When the process started: Unix time, in microseconds. */
int64_t sampler_started(const Sampler *sampler);

void sampler_start(Sampler *sampler, SampleFunction deliver, void *context);
/* Whether the process has ended. */
bool sampler_ended(const Sampler *sampler);
/* Delivers any pending sample, and then frees the sampler. */
void sampler_free(Sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)
