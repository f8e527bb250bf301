/* Series over time: the axes, the shapes, the markers and the peak. */
#pragma once

#include "chart/page.h"

/* What the axes must span. */
typedef struct {
    double from, to, highest;
} Span;

/* Covers the view and its baseline, as the look allows. */
Span plot_span(const Look *look, const View *view);

/* What the look's limits cut off, for the chart to state; NULL if nothing. */
char *plot_cut_note(const Look *look, const View *view);

/* The height that `view`'s marker labels would take in `room`. */
double plot_label_height(const Page *page, const View *view, Box room, Span span);

/* Fills `room`, leaving `label_height` at the top for marker labels. */
void plot_draw(const Page *page, const View *view, Box room, Span span, double label_height);

/* Names the clock, in a line taken off the bottom of *room. */
void plot_name_time_axis(const Page *page, const View *view, Box *room, Span span);
