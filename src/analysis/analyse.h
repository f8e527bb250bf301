/* A profile in, a view out. */
#pragma once

#include "analysis/view.h"
#include "base/error.h"

/* `file` is what the input is called. */
View *analyse(const Profile *profile, const char *file, ChartKind kind, const Query *query,
              GError **error);
