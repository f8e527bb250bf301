/* Series over time: the axes, the shapes, the markers and the peak. */
#pragma once

#include "chart/model/canvas.h"
#include "chart/plot/frame.h"

/* What the axes must span. */
typedef struct {
    double from, to, highest;
    double lowest; /* that a logarithmic axis must show */
} Span;

/* Returns the ranges of the axes that all panels share. The user's limit on the x axis, if there is
 * one, replaces the end of that axis. The limit on the y axis is applied later, in drawing. */
Span plot_span(const Look *look, const Figure *figure);

/* Returns a note such as "Cut off after 2 s" if the look's limits hide data; otherwise NULL. */
char *plot_cut_note(const Look *look, const Figure *figure);

/* The height that `sketch`'s marker labels would take in `room`. */
double plot_label_height(const Page *page, const Sketch *sketch, Box room, Span span);

/* Draws the plot in `room`, with `label_height` on top for marker labels. Returns its frame. */
Frame plot_draw(const Page *page, const Sketch *sketch, Box room, Span span, double label_height);

/* Names the clock, in a line taken off the bottom of *room. */
void plot_name_time_axis(const Page *page, const Figure *figure, Box *room, Span span);

/* Names the vertical axis, if it has a name, in a strip taken off the left of *room. */
void plot_name_value_axis(const Page *page, const Figure *figure, Box *room, Span span);
