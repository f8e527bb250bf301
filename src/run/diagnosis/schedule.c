#include "run/diagnosis/schedule.h"

#include <math.h>

/* We may spend BUDGET times the program's CPU time, and ALLOWANCE seconds for its start. */
static const double BUDGET = 1.2, ALLOWANCE = 0.04;
/* Snapshots are at least SHORTEST_GAP seconds apart, and at least this share of the time so far. */
static const double SHORTEST_GAP = 0.0005, GAP_SHARE = 0.025;
/* A process that has grown by this factor gets a snapshot whatever that costs. */
static const double GROWN = 1.5;

bool schedule_is_due(const Schedule *schedule, Vitals now)
{
    if ((double)now.resident > GROWN * (double)schedule->resident) {
        return true;
    }
    return now.seconds - schedule->last.seconds >= fmax(SHORTEST_GAP, GAP_SHARE * now.seconds) &&
           schedule->spent <= ALLOWANCE + BUDGET * fmax(now.cpu_seconds, now.seconds / 20);
}

void schedule_note(Schedule *schedule, Vitals now, double cpu_seconds)
{
    schedule->last = now;
    schedule->spent += cpu_seconds;
    if (now.resident > schedule->resident) {
        schedule->resident = now.resident;
    }
}
