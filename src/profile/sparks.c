#include "profile/sparks.h"

#include "base/limits.h"

enum { MAX_STEPS = 300000, FEW_STEPS = MAX_STEPS / 4, RECENT_STEPS = SPARK_KIND_COUNT };

static Nanos rounded_up(Nanos time, Nanos quantum)
{
    return quantum > 0 ? (time + quantum - 1) / quantum * quantum : time;
}

static int compare_steps(const void *left_step, const void *right_step)
{
    const SparkStep *left = left_step;
    const SparkStep *right = right_step;
    if (left->time != right->time) {
        return ORDER(left->time, right->time);
    }
    return left->capability != right->capability ? ORDER(left->capability, right->capability)
                                                 : ORDER(left->kind, right->kind);
}

static void coarsen(GArray *steps, Nanos quantum)
{
    SparkStep *all = &g_array_index(steps, SparkStep, 0);
    for (guint i = 0; i < steps->len; i++) {
        all[i].time = rounded_up(all[i].time, quantum);
    }
    g_array_sort(steps, compare_steps);
    guint last = 0;
    for (guint i = 1; i < steps->len; i++) {
        if (compare_steps(&all[i], &all[last]) == 0) {
            all[last].count += all[i].count;
        } else {
            all[++last] = all[i];
        }
    }
    g_array_set_size(steps, last + 1);
}

void sparks_add(GArray *steps, Nanos *quantum, SparkStep step)
{
    step.time = rounded_up(step.time, *quantum);
    for (guint back = 1; *quantum > 0 && back <= MIN(steps->len, (guint)RECENT_STEPS); back++) {
        SparkStep *recent = &g_array_index(steps, SparkStep, steps->len - back);
        if (compare_steps(recent, &step) == 0) {
            recent->count += step.count;
            return;
        }
    }
    g_array_append_val(steps, step);
    if (steps->len % MAX_STEPS != 0) {
        return;
    }
    while (steps->len > FEW_STEPS && LIMIT_TIME / 4 > *quantum) {
        *quantum = MAX(4 * *quantum, 1000U);
        coarsen(steps, *quantum);
    }
}
