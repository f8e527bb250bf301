/* A scene as text, one line for each item, so that a change in a picture shows in a diff. */
#pragma once

#include "chart/scene/scene.h"

/* A polygon or a line is given by its count of points, its bounds and the mean of its points. */
void scene_append_text(GString *out, const Scene *scene);
