/* The rectangle in which series are drawn, and the map from their values to the page. */
#pragma once

#include "chart/plot/axis.h"
#include "chart/scene/scene.h"

#include <math.h>

typedef struct {
    Box box;
    Axis x, y;
} Frame;

/* Points far outside the frame are clipped anyway, and are held to where cairo's fixed-point
 * coordinates stay exact. */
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
