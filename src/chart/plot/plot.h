/* Series over time: the axes, the shapes, the markers and the peak. */
#pragma once

#include "chart/model/canvas.h"
#include "chart/plot/frame.h"

/* What the axes must span. */
typedef struct {
    double from, to, highest;
    double lowest; /* that a logarithmic axis must show */
} Span;

/* Returns a span that covers every panel, within the look's limits. */
Span plot_span(const Look *look, const Figure *figure);

/* What the look's limits cut off, for the chart to state; NULL if nothing. */
char *plot_cut_note(const Look *look, const Figure *figure);

/* The height that `sketch`'s marker labels would take in `room`. */
double plot_label_height(const Page *page, const Sketch *sketch, Box room, Span span);

/* Fills `room`, leaving `label_height` at the top for marker labels. */
Frame plot_draw(const Page *page, const Sketch *sketch, Box room, Span span, double label_height);

/* Names the clock, in a line taken off the bottom of *room. */
void plot_name_time_axis(const Page *page, const Figure *figure, Box *room, Span span);

/* Names the vertical axis, if it has a name, in a strip taken off the left of *room. */
void plot_name_value_axis(const Page *page, const Figure *figure, Box *room, Span span);
