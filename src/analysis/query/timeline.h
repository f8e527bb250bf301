/* What all kinds of answer share: the clock, the window on it, and the markers. */
#pragma once

#include "analysis/query/answer.h"
#include "base/error.h"

typedef struct {
    const Profile *profile;
    const Query *query;
    const Clock *clock;
    const Clock *seconds; /* the same, unless that reads bytes */
    double from, to;      /* `to` is infinite if the window is open */
} Timeline;

/* Resolves the query's window, and gives `answer` its origin, notes and markers. */
bool timeline_open(Timeline *timeline, Answer *answer, GError **error);

static inline bool timeline_holds(const Timeline *timeline, double time)
{
    return time >= timeline->from && time <= timeline->to;
}

/* Sets *wall to the time of the first marker of that name which is later than the reading `after`,
 * or else of the last one; or for "peak", of the fullest census. False if there is none. */
bool timeline_find_moment(const Timeline *timeline, const char *name, double after, Nanos *wall);

/* The window on the wall clock, within the log. */
void timeline_wall_window(const Timeline *timeline, Nanos *from, Nanos *to);
/* The index of the first row that is not before the window. */
size_t timeline_first_row(const Timeline *timeline, const Samples *samples);

/* Sets the answer's time at `index` from a wall-clock time. */
void timeline_set_time(const Timeline *timeline, Answer *answer, size_t index, Nanos wall);

/* Sets an error saying that the window holds no `thing`, and when the log has them. */
bool timeline_fail_empty(const Timeline *timeline, const Answer *answer, const char *thing,
                         Nanos first, Nanos last, GError **error);

/* Gives `answer` the times of those rows of `samples` that are in the window. Sets *first to the
 * index of the earliest. `samples` has at least one row. */
bool timeline_take_rows(const Timeline *timeline, const Samples *samples, const char *thing,
                        Answer *answer, size_t *first, GError **error);

/* Sets the stretch that `answer` shows, once it has its times. */
void timeline_close(const Timeline *timeline, Answer *answer);

/* Fills `overlay`, which has only its names, with the readings that are in the window, and adds it
 * to the answer. Returns false, and adds nothing, if there are none. */
bool timeline_add_overlay(const Timeline *timeline, Answer *answer, Overlay overlay,
                          const GArray *readings);
