/* PostScript has no transparency, and cairo would turn whatever needs it into pixels. */
#pragma once

#include "chart/scene/scene.h"

/* Returns shallow copies of the scene's items, each in the opaque colour that it appears to be. */
GArray *flatten_items(const Scene *scene);
