/* How a size moves over the snapshots of a run.
 *
 * Snapshots are unevenly spaced, and the leak rule wants censuses at equal steps of the program's
 * own work. So each series is first read off at equal counts of collections, or at equal times in a
 * run that has few of those. */
#pragma once

#include "analysis/diagnosis/sightings.h"

typedef struct {
    size_t count;
    double *work; /* at each snapshot; it rises from 0 to 1, or to where a level tail begins */
    size_t steps; /* at how many points a series is read off */
} Course;

Course course_of(const Sightings *sightings);
void course_clear(Course *course);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, course_clear)

/* The leak rule's verdict on `part` of `whole`. Each has a value for every snapshot. */
Trend course_trend(const Course *course, const uint64_t *part, const uint64_t *whole);

/* The last snapshot that is at most `share` of the way from the start to the snapshot `end`. */
size_t course_snapshot_at(const Course *course, double share, size_t end);

/* One more than how often the values fall and rise again, each time by a fifth of their highest. */
size_t course_humps(const Course *course, const uint64_t *values);
