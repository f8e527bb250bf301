/* Makes cairo's SVG fit to be pasted into a web page. */
#pragma once

#include "chart/page.h"

/* The result scales with its container, has a title and description, and is about half the size.
 * Its ids derive from its content, so several charts can share one page. */
GString *svg_polish(const char *cairo_svg, const Document *document);
