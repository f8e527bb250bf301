/* Names written on their bands, or beside them with a leader line. */
#pragma once

#include "chart/legend/legend.h"
#include "chart/plot/frame.h"

/* Labels the scene's shapes from item `first_item` on. Labels that do not fit in the plot go in the
 * `margin` right of the frame. Returns the margin width needed, or infinity if labelling fails. */
double direct_label(const Page *page, const Legend *legend, const Frame *frame, guint first_item,
                    double margin);
