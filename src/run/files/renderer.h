/* Turns documents into files, on any of a run's workers. */
#pragma once

#include "run/files/destinations.h"

typedef struct Renderer Renderer;

/* Opens the fonts. A failure becomes a message. */
Renderer *renderer_new(const RunContext *run, GPtrArray *messages);
void renderer_free(Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

/* No two threads may call these with the same `worker` at the same time. */
Measurer renderer_measurer(Renderer *renderer, unsigned worker);
void renderer_write(Renderer *renderer, unsigned worker, Document *document,
                    const PageContent *page, const OutputFormat *format, const char *path,
                    GPtrArray *messages);
