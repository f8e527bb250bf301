#include "output/page/leak_module.h"

enum { ROOM = PAGE_MOST_ROWS + 2 };

/* The state is global, since the WebAssembly module has one caller and nowhere else to keep it. */
static struct {
    double seconds[ROOM], values[ROOM];
    uint64_t counts[ROOM];
    GrowthPlan plan;
    Envelope heap;
    Growth growth;
} state;

double *leak_seconds(void)
{
    return state.seconds;
}

double *leak_values(void)
{
    return state.values;
}

static Envelope envelope_of_values(void)
{
    for (size_t i = 0; i < state.plan.count; i++) {
        state.counts[i] = (uint64_t)state.values[i];
    }
    return envelope_of(&state.plan, state.counts);
}

bool leak_begin(size_t count, double least)
{
    if (count > ROOM || !growth_plan(&state.plan, state.seconds, count)) {
        return false;
    }
    if (least > 0) {
        state.plan.least = least;
    }
    state.heap = envelope_of_values();
    return true;
}

Trend leak_judge(void)
{
    const Envelope band = envelope_of_values();
    state.growth = growth_judge(&state.plan, &band, &state.heap);
    return state.growth.trend;
}

Trend leak_judge_remainder(Trend worst)
{
    leak_judge();
    return growth_of_remainder(state.growth, worst).trend;
}

double leak_rate(void)
{
    return state.growth.rate;
}

const char *leak_trend_name(Trend trend)
{
    return trend_name(trend);
}
