/* Writes SVG numbers and path data. They are most of a file, so size and speed matter. */
#pragma once

#include "output/fonts.h"

/* Appends a number with at most `decimals` places, which may be up to 4. */
void svg_number(GString *out, double value, int decimals);
/* ` name="value"` */
void svg_attribute(GString *out, const char *name, double value);

/* Each appends path data, without the attribute around it. */
void svg_point(GString *out, char command, Point point, int decimals);
void svg_points(GString *out, const GArray *points);
void svg_segments(GString *out, const GArray *segments);
void svg_outline(GString *out, const cairo_path_t *outline);
