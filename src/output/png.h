/* Encodes an image surface as PNG: several times faster than cairo does, and with a resolution. */
#pragma once

#include "chart/model/canvas.h"

#include <cairo.h>

/* May overwrite the surface's pixels. Returns false if memory ran out. */
bool encode_png(GString *out, cairo_surface_t *surface, double dots_per_inch,
                const Document *document);
