#include "run/diagnosis/schedule.h"

#include <math.h>

/* A snapshot may cost BUDGET times the CPU time that the program uses before the next. In its first
 * BRIEF seconds it may cost more, so that a short run still has enough of them. A program that
 * mostly waits counts as using IDLE_SHARE of the time. */
static const double BUDGET = 0.8, BRIEF = 0.04, BRIEF_BUDGET = 3, IDLE_SHARE = 0.05;
/* The limits on the gap between two snapshots, as shares of the time so far, and in seconds. */
static const double LEAST_GAP = 0.025, LONGEST_GAP = 0.35, SHORTEST_GAP = 0.0003;
/* A process that has grown by this factor gets a snapshot whatever that costs. */
static const double GROWN = 1.6;

bool schedule_is_due(const Schedule *schedule, Vitals now)
{
    if ((double)now.resident > GROWN * (double)schedule->resident) {
        return true;
    }
    if (!schedule_gauge_is_due(schedule->last.seconds, now)) {
        return false;
    }
    const double gap = now.seconds - schedule->last.seconds;
    const double work = fmax(now.cpu_seconds - schedule->last.cpu_seconds, IDLE_SHARE * gap);
    return schedule->cost <= (now.seconds < BRIEF ? BRIEF_BUDGET : BUDGET) * work ||
           gap >= LONGEST_GAP * now.seconds;
}

bool schedule_gauge_is_due(double last, Vitals now)
{
    return now.seconds - last >= fmax(SHORTEST_GAP, LEAST_GAP * now.seconds);
}

void schedule_note(Schedule *schedule, Vitals now, double cpu_seconds)
{
    schedule->last = now;
    schedule->cost = cpu_seconds;
    if (now.resident > schedule->resident) {
        schedule->resident = now.resident;
    }
}
