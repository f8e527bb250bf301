/* The vertical lines of markers and messages, and their labels in rows above the frame. */
#pragma once

#include "chart/model/canvas.h"
#include "chart/plot/frame.h"

/* How much height the labels need, up to `room`. Only the frame's horizontal extent is used. */
double markers_height(const Page *page, const Sketch *sketch, const Frame *frame, double room);

/* `height` is the room above the frame. */
void markers_draw(const Page *page, const Sketch *sketch, const Frame *frame, double height);
