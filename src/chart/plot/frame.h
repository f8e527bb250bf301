/* The rectangle in which series are drawn, and the map from their values to the page. */
#pragma once

#include "chart/plot/axis.h"
#include "chart/scene/scene.h"

#include <math.h>

typedef struct {
    Box box;
    Axis x, y;
} Frame;

/* Clamps a coordinate to the range in which cairo's fixed-point numbers stay exact. Points that far
 * outside the frame are clipped anyway. */
static inline double frame_bound(double coordinate)
{
    return fmin(fmax(coordinate, -30000), 30000);
}

static inline double frame_x(const Frame *frame, double time)
{
    return frame_bound(frame->box.x + frame->box.width * axis_share(&frame->x, time));
}

static inline double frame_y(const Frame *frame, double value)
{
    return frame_bound(box_bottom(frame->box) - frame->box.height * axis_share(&frame->y, value));
}
