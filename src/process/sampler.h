/* Samples the resident memory of a running process, on a thread of its own. Linux only. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    double seconds; /* since the process started */
    uint64_t anonymous, mapped;
} ResidentSample;

/* Called on that thread. The longer the process has been watched, the rarer are the calls; each has
 * the highest sample since the one before. */
typedef void (*SampleFunction)(void *context, ResidentSample sample);

typedef struct Sampler Sampler;

/* NULL if there is no such process, or the system cannot tell. */
Sampler *sampler_open(uint32_t pid, GError **error);
/* When the process started: Unix time, in microseconds. */
int64_t sampler_started(const Sampler *sampler);

void sampler_start(Sampler *sampler, SampleFunction deliver, void *context);
/* Whether the process has ended. */
bool sampler_ended(const Sampler *sampler);
/* Delivers what is pending first. */
void sampler_free(Sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)
