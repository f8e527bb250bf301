#include "analysis/passes.h"

#include <math.h>

/* What the visitor of one lane works with. */
typedef struct {
    const Selection *selection;
    const Answer *answer;
    size_t group_count;
    uint32_t *merged_places; /* by group: 1 + its index in `merged`, or 0 */
    Entry *merged;

    const double *weights;
    const GrowthPlan *plan;
    uint64_t *totals;
    Tally *tallies;
    Extremes *extremes; /* by stretch, then by group */
    uint64_t *const *arrays;
} Pass;

static Pass pass_open(const Selection *selection, const Answer *answer)
{
    const size_t count = selection->groups->names->len;
    return (Pass){.selection = selection,
                  .answer = answer,
                  .group_count = count,
                  .merged_places = g_new0(uint32_t, count),
                  .merged = g_new(Entry, count)};
}

static void pass_close(Pass *pass)
{
    g_free(pass->merged_places);
    g_free(pass->merged);
    g_free(pass->tallies);
    g_free(pass->extremes);
}

static void run(Pass passes[SAMPLES_LANES], RowVisitor visit)
{
    void *contexts[SAMPLES_LANES];
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        contexts[i] = &passes[i];
    }
    const Selection *selection = passes->selection;
    samples_visit_lanes(selection->samples, selection->first_row,
                        selection->first_row + passes->answer->count, visit, contexts);
}

/* Rewrites a row in terms of groups. */
static const Entry *merge_row(const Pass *pass, const Entry *entries, size_t *count)
{
    const Groups *groups = pass->selection->groups;
    if (groups->one_to_one) {
        return entries;
    }
    uint32_t used = 0;
    for (size_t i = 0; i < *count; i++) {
        const uint32_t group = groups->of_band[entries[i].band];
        if (group == NO_GROUP) {
            continue;
        }
        if (pass->merged_places[group] == 0) {
            pass->merged[used++] = (Entry){group, 0};
            pass->merged_places[group] = used;
        }
        pass->merged[pass->merged_places[group] - 1].value += entries[i].value;
    }
    for (size_t i = 0; i < used; i++) {
        pass->merged_places[pass->merged[i].band] = 0;
    }
    *count = used;
    return pass->merged;
}

static void measure_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Pass *pass = context;
    const size_t index = row - pass->selection->first_row;
    const double weight = pass->weights[index];
    Tally *const tallies = pass->tallies;
    entries = merge_row(pass, entries, &count);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        Tally *tally = &tallies[entries[i].band];
        const uint64_t value = entries[i].value;
        const double real = (double)(int64_t)value;
        total += value;
        tally->peak = MAX(tally->peak, value);
        tally->sum += value;
        tally->mean += weight * real;
        tally->square += weight * real * real;
    }
    pass->totals[index] = total;

    const int stretch = pass->plan != NULL ? growth_stretch(pass->plan, index) : -1;
    Extremes *const extremes = pass->extremes + (size_t)MAX(stretch, 0) * pass->group_count;
    for (size_t i = 0; stretch >= 0 && i < count; i++) {
        extremes_note(&extremes[entries[i].band], entries[i].value);
    }
}

static Tally join_lanes(const Pass passes[SAMPLES_LANES], size_t group, double yardstick)
{
    Tally tally = {0};
    Extremes stretches[GROWTH_STRETCHES] = {{0}};
    for (const Pass *pass = passes; pass < passes + SAMPLES_LANES; pass++) {
        const Tally *part = &pass->tallies[group];
        tally.peak = MAX(tally.peak, part->peak);
        tally.sum += part->sum;
        tally.mean += part->mean;
        tally.square += part->square;
        for (size_t i = 0; i < GROWTH_STRETCHES; i++) {
            extremes_join(&stretches[i], pass->extremes[i * pass->group_count + group]);
        }
    }
    if (passes->plan != NULL) {
        tally.growth = growth_judge(passes->plan, stretches, yardstick);
    }
    return tally;
}

Tally *pass_measure(const Selection *selection, Answer *answer, const double *weights,
                    const GrowthPlan *plan)
{
    Pass passes[SAMPLES_LANES];
    for (Pass *pass = passes; pass < passes + SAMPLES_LANES; pass++) {
        *pass = pass_open(selection, answer);
        pass->weights = weights;
        pass->plan = plan;
        pass->totals = answer->totals;
        pass->tallies = g_new0(Tally, pass->group_count);
        pass->extremes = g_new0(Extremes, GROWTH_STRETCHES * pass->group_count + 1);
    }
    run(passes, measure_row);
    const double yardstick = plan != NULL ? growth_yardstick(plan, answer->totals) : 0;
    Tally *tallies = g_new(Tally, passes->group_count);
    for (size_t group = 0; group < passes->group_count; group++) {
        tallies[group] = join_lanes(passes, group, yardstick);
    }
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        pass_close(&passes[i]);
    }
    return tallies;
}

static void fill_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Pass *pass = context;
    const size_t index = row - pass->selection->first_row;
    uint64_t *const *const columns = pass->arrays;
    entries = merge_row(pass, entries, &count);
    for (size_t i = 0; i < count; i++) {
        if (G_UNLIKELY(columns[entries[i].band] != NULL)) {
            columns[entries[i].band][index] = entries[i].value;
        }
    }
}

void pass_fill_columns(const Selection *selection, const Answer *answer, uint64_t *const *columns)
{
    Pass passes[SAMPLES_LANES];
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        passes[i] = pass_open(selection, answer);
        passes[i].arrays = columns;
    }
    run(passes, fill_row);
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        pass_close(&passes[i]);
    }
}

/* A census covers the points that are nearer to it than to its neighbours; the highest wins. */
static void sketch_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Pass *pass = context;
    const Answer *answer = pass->answer;
    const size_t index = row - pass->selection->first_row;
    const size_t last = answer->count - 1;
    const double span = answer->times[last] - answer->times[0];
    size_t first_point = 0;
    size_t last_point = SPARKLINE_POINTS - 1;
    if (span > 0) {
        const double scale = (SPARKLINE_POINTS - 1) / (2 * span);
        const double here = answer->times[index] - 2 * answer->times[0];
        first_point = (size_t)lround((here + answer->times[index > 0 ? index - 1 : 0]) * scale);
        last_point = (size_t)lround((here + answer->times[MIN(index + 1, last)]) * scale);
    }
    entries = merge_row(pass, entries, &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t *line = pass->arrays[entries[i].band];
        for (size_t at = first_point; line != NULL && at <= MIN(last_point, SPARKLINE_POINTS - 1U);
             at++) {
            line[at] = MAX(line[at], entries[i].value);
        }
    }
}

void pass_fill_sparklines(const Selection *selection, const Answer *answer, uint64_t *const *lines)
{
    Pass pass = pass_open(selection, answer);
    pass.arrays = lines;
    samples_visit(selection->samples, selection->first_row, selection->first_row + answer->count,
                  sketch_row, &pass);
    pass_close(&pass);
}
