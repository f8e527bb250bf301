/* Reads back the JSON of a heap view, to compare a run with. Every schema that has been released
 * must stay readable here. */
#pragma once

#include "analysis/view.h"
#include "base/error.h"

bool baseline_recognise(Bytes start);

/* The view owns all that it refers to. */
View *baseline_parse(Bytes json, const char *file, GError **error);
