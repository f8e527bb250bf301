/* Names written on their bands, or beside them with a leader line. */
#pragma once

#include "chart/legend/legend.h"
#include "chart/plot/frame.h"

/* Labels the shapes that the scene has from `first_item` on. Those that need it use the `margin` to
 * the right of the frame. Returns the margin that they need, which is infinite if none would do. */
double direct_label(const Page *page, const Legend *legend, const Frame *frame, guint first_item,
                    double margin);
