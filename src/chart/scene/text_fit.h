/* Makes text fit a measured width. Any text may go in; what comes out is printable. */
#pragma once

#include "chart/scene/scene.h"

/* Returns a printable copy, cut to a length that no page could show. NULL becomes "". */
char *fit_printable(const char *text);

/* Shortens `text` to `room`, with an ellipsis. The result is empty if not even that fits. */
char *fit_text(const Scene *scene, const char *text, TextStyle style, double room);

/* Like fit_text, but cuts the middle if cutting the end would hide how `text` differs from one of
 * `rivals`. `text` and `rivals` must be printable already. */
char *fit_apart(const Scene *scene, const char *text, const GPtrArray *rivals, TextStyle style,
                double room);

/* Breaks `text` at spaces into at most `max_lines` strings, and shortens the last if need be. */
GPtrArray *fit_lines(const Scene *scene, const char *text, TextStyle style, double room,
                     size_t max_lines);

/* Draws fit_text at the top left of `room`, and returns its width. */
double fit_draw(Scene *scene, Box room, const char *text, TextStyle style);
