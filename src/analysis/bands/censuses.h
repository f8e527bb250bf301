/* The heap profile as bands: what every chart of censuses starts from. */
#pragma once

#include "analysis/query/timeline.h"

/* Fills an answer that timeline_open has prepared. */
bool censuses_fill(const Timeline *timeline, Answer *answer, GError **error);
