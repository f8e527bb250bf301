/* What all kinds of view share: the clock, the window on it, and the markers. */
#pragma once

#include "analysis/view.h"
#include "base/error.h"

typedef struct {
    const Profile *profile;
    const Query *query;
    const Clock *clock;
    double from, to; /* `to` is infinite if the window is open */
} Timeline;

/* Resolves the query's window, and gives `view` its origin, notes and markers. */
bool timeline_open(Timeline *timeline, View *view, GError **error);

static inline bool timeline_holds(const Timeline *timeline, double seconds)
{
    return seconds >= timeline->from && seconds <= timeline->to;
}

/* Says that the window holds no `thing`, and where the log has them. */
bool timeline_fail_empty(const Timeline *timeline, const char *thing, Nanos first, Nanos last,
                         GError **error);

/* Gives `view` the times of those rows of `samples` that are in the window. Sets *first to the
 * index of the earliest. `samples` has at least one row. */
bool timeline_take_rows(const Timeline *timeline, const Samples *samples, const char *thing,
                        View *view, size_t *first, GError **error);

/* Sets the stretch that `view` shows, once it has its times. */
void timeline_close(const Timeline *timeline, View *view);

/* Adds the readings that are in the window as an overlay. Returns false if there are none. */
bool timeline_add_overlay(const Timeline *timeline, View *view, const char *key, const char *label,
                          const GArray *readings);
