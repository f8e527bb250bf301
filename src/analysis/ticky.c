#include "analysis/kinds.h"
#include "analysis/stacking.h"

typedef struct {
    const Groups *groups;
    TickyFigures *figures;
    Tick tick;
} Summing;

static void sum_row(void *context, size_t row, const Entry *entries, size_t count)
{
    (void)row;
    const Summing *summing = context;
    for (size_t i = 0; i < count; i++) {
        const uint32_t group = summing->groups->of_band[entries[i].band];
        if (group != NO_GROUP) {
            TickyFigures *figures = &summing->figures[group];
            *(summing->tick == TICK_ENTRIES ? &figures->entries : &figures->allocd) +=
                entries[i].value;
        }
    }
}

/* By group. Counters that are merged have no one arity. */
static TickyFigures *sum_figures(const Profile *profile, const Stacking *stacking, const View *view)
{
    const Groups *groups = stacking->selection.groups;
    Summing summing = {groups, g_new0(TickyFigures, groups->names->len), TICK_ENTRIES};
    for (guint i = 0; view->grouping == GROUP_NONE && i < profile->ticky_counters->len; i++) {
        const TickyCounter *counter = &g_array_index(profile->ticky_counters, TickyCounter, i);
        if (groups->of_band[i] != NO_GROUP) {
            summing.figures[groups->of_band[i]] = (TickyFigures){
                .defined = counter->defined,
                .arity = counter->arity,
                .argument_kinds = counter->argument_kinds,
            };
        }
    }
    for (; summing.tick <= TICK_ALLOCD; summing.tick++) {
        samples_visit(profile->ticks[summing.tick], stacking->selection.first_row,
                      stacking->selection.first_row + view->count, sum_row, &summing);
    }
    return summing.figures;
}

static void measure_intervals(const Timeline *timeline, const Stacking *stacking, View *view)
{
    const Row *rows = samples_rows(stacking->selection.samples);
    double start = 0;
    if (stacking->selection.first_row > 0) {
        start = clock_seconds(timeline->clock, rows[stacking->selection.first_row - 1].time);
    }
    view->intervals = g_new(double, view->count);
    for (size_t i = 0; i < view->count; i++) {
        view->intervals[i] = view->times[i] - start;
        start = view->times[i];
    }
}

bool ticky_fill(const Timeline *timeline, View *view, GError **error)
{
    const Profile *profile = timeline->profile;
    const GArray *counters = profile->ticky_counters;
    Stacking stacking = {.selection.samples = profile->ticks[TICK_ALLOCATED],
                         .query = timeline->query};
    if (samples_entry_count(stacking.selection.samples) +
            samples_entry_count(profile->ticks[TICK_ENTRIES]) ==
        0) {
        return error_set(
            error, ERROR_NO_DATA, "%s",
            profile->ticky_defined
                ? "it defines ticky counters but holds no sample of them; run the -ticky "
                  "build with +RTS -lT and a shorter interval, such as -i0.001"
                : "it holds no ticky samples; build with -ticky (GHC 9.2 or later) and run "
                  "with +RTS -lT");
    }
    if (!timeline_take_rows(timeline, stacking.selection.samples, "ticky sample", view,
                            &stacking.selection.first_row, error)) {
        return false;
    }
    measure_intervals(timeline, &stacking, view);
    g_autofree const Band **bands = g_new(const Band *, counters->len);
    for (guint i = 0; i < counters->len; i++) {
        bands[i] = &g_array_index(counters, TickyCounter, i).band;
    }
    g_autoptr(Groups) groups = groups_new(bands, counters->len, timeline->query, view, error);
    if (groups == NULL) {
        return false;
    }
    if (!profile->ticky_defined) {
        view_warn(view, "the ticky counters have no names, which are logged only at exit; let the "
                        "program finish");
    }
    stacking.selection.groups = groups;
    g_autofree TickyFigures *figures = sum_figures(profile, &stacking, view);
    stacking.ticky = figures;
    return stacking_fill(&stacking, view, error);
}
