#include "analysis/diagnosis/course.h"

enum { FEWEST_COLLECTIONS = 16, FEWEST_STEPS = 20 };

/* Snapshots between the same two collections are spread evenly between them. */
static void measure_by_collections(const Sightings *sightings, double *work)
{
    for (size_t from = 0, to = 0; from < sightings->all->len; from = to) {
        const uint64_t collections = sighting_at(sightings, from)->collections;
        while (to < sightings->all->len && sighting_at(sightings, to)->collections == collections) {
            to++;
        }
        for (size_t i = from; i < to; i++) {
            work[i] = (double)collections + (double)(i - from) / (double)(to - from);
        }
    }
}

/* Snapshots of a large heap are far apart, so much of a run can follow the last. That stretch
 * counts as level if the heap gained under a quarter of what it would have at its last pace.
 * Returns its length in the units of `work`, or 0 if it does not count. */
static double level_tail(const Sightings *sightings, const double *work)
{
    const size_t count = sightings->all->len;
    const Sighting *last = sighting_at(sightings, count - 1);
    const Sighting *before = sighting_at(sightings, count - MIN(count, 2U));
    if (last->seconds <= before->seconds || last->holders->live <= before->holders->live) {
        return 0;
    }
    const double gaps = sightings->tail.seconds / (last->seconds - before->seconds);
    const double expected = gaps * (double)(last->holders->live - before->holders->live);
    return (double)sightings->tail.grown < expected / 4 ? gaps * (work[count - 1] - work[count - 2])
                                                        : 0;
}

Course course_of(const Sightings *sightings)
{
    const size_t count = sightings->all->len;
    Course course = {count, g_new0(double, count), 0};
    if (sighting_at(sightings, count - 1)->collections >=
        sighting_at(sightings, 0)->collections + FEWEST_COLLECTIONS) {
        measure_by_collections(sightings, course.work);
    } else {
        for (size_t i = 0; i < count; i++) {
            course.work[i] = sighting_at(sightings, i)->seconds;
        }
    }
    const double start = course.work[0];
    const double length = course.work[count - 1] - start + level_tail(sightings, course.work);
    size_t late = 0;
    for (size_t i = 0; i < count; i++) {
        course.work[i] = length > 0 ? (course.work[i] - start) / length : 0;
        late += course.work[i] >= 0.5;
    }
    course.steps = CLAMP(2 * late, (size_t)FEWEST_STEPS, (size_t)GROWTH_BUCKETS);
    return course;
}

void course_clear(Course *course)
{
    g_clear_pointer(&course->work, g_free);
}

/* A leak often ends in a leap, when what has piled up is used at last. The leak rule would take
 * that for the one step of a table being loaded, so the last value is held to the pace before it.
 */
static uint64_t last_value(const Course *course, const uint64_t *values)
{
    const size_t last = course->count - 1;
    const size_t before = last - MIN(last, 1U);
    const double pace = course->work[before] > 0 ? course->work[last] / course->work[before] : 1;
    return MIN(values[last], (uint64_t)(1.1 * pace * (double)values[before]));
}

static Envelope read_off(const Course *course, const GrowthPlan *plan, const uint64_t *series)
{
    g_autofree uint64_t *values = g_memdup2(series, course->count * sizeof *series);
    values[course->count - 1] = last_value(course, series);
    uint64_t even[GROWTH_BUCKETS];
    for (size_t step = 0, before = 0; step < course->steps; step++) {
        const double work = (double)step / (double)(course->steps - 1);
        while (before + 2 < course->count && course->work[before + 1] < work) {
            before++;
        }
        const size_t after = MIN(before + 1, course->count - 1);
        const double gap = course->work[after] - course->work[before];
        const double share = gap > 0 ? CLAMP((work - course->work[before]) / gap, 0, 1) : 1;
        even[step] =
            (uint64_t)((1 - share) * (double)values[before] + share * (double)values[after]);
    }
    return envelope_of(plan, even);
}

Trend course_trend(const Course *course, const uint64_t *part, const uint64_t *whole)
{
    static const double NO_TIMES[GROWTH_BUCKETS] = {0};
    GrowthPlan plan;
    growth_plan(&plan, NO_TIMES, course->steps);
    const Envelope band = read_off(course, &plan, part), heap = read_off(course, &plan, whole);
    return growth_judge(&plan, &band, &heap).trend;
}

size_t course_snapshot_at(const Course *course, double share, size_t end)
{
    size_t found = 0;
    while (found + 1 < end && course->work[found + 1] <= share * course->work[end]) {
        found++;
    }
    return found;
}

size_t course_humps(const Course *course, const uint64_t *values)
{
    const uint64_t swing = values[values_highest_index(values, course->count)] / 5;
    size_t humps = 1;
    bool rising = true;
    uint64_t turn = values[0]; /* the highest since it began to rise, or the lowest since it fell */
    for (size_t i = 1; i < course->count; i++) {
        if (rising ? values[i] + swing < turn : values[i] > turn + swing) {
            rising = !rising;
            humps += rising;
            turn = values[i];
        }
        turn = rising ? MAX(turn, values[i]) : MIN(turn, values[i]);
    }
    return humps;
}
