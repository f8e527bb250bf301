/* The series of a sketch as areas and lines inside a frame. */
#pragma once

#include "chart/model/canvas.h"
#include "chart/plot/frame.h"

/* Returns the look's style, unless the sketch or a logarithmic axis needs lines. */
PlotStyle shapes_style(const Look *look, const Sketch *sketch);

/* The highest value that is drawn up to time `to`, in the units of the vertical axis. */
double shapes_highest(const Look *look, const Sketch *sketch, double to);

/* Whether the sketch has no extent in time, and so is drawn as a bar. */
bool shapes_is_bar(const Sketch *sketch);

void shapes_draw(const Page *page, const Sketch *sketch, const Frame *frame);

/* The top of the stack at `index`. */
Point shapes_top(const Page *page, const Sketch *sketch, const Frame *frame, size_t index);

/* These return the strokes that lines are drawn with, so that a legend can match them. */
Stroke shapes_band_stroke(const Page *page, const Sketch *sketch, size_t band);
Stroke shapes_overlay_stroke(const Page *page, const Overlay *overlay);
