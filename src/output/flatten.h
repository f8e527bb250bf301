/* PostScript has no transparency, and cairo would turn whatever needs it into pixels. */
#pragma once

#include "chart/scene/scene.h"

/* Of Item: the scene's, which they borrow from, each in the opaque colour that it has on the page.
 */
GArray *flatten_items(const Scene *scene);
