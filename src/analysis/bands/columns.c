#include "analysis/bands/columns.h"

#include <math.h>

/* What one visitor works with. */
typedef struct {
    const Selection *selection;
    const Answer *answer;
    uint64_t *values;     /* by group, in the present row */
    const GArray *wanted; /* of uint32_t: the groups that have an array */
    uint64_t *const *arrays;
    uint64_t *points; /* the visitor's own sparklines, in the order of `wanted` */
    size_t peak_index;
    uint64_t *at_peak;
} Fetch;

static GArray *groups_with_array(const Selection *selection, uint64_t *const *arrays)
{
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t group = 0; group < selection->groups->names->len; group++) {
        g_array_append_vals(wanted, &group, arrays[group] != NULL);
    }
    return wanted;
}

static void run(Fetch fetches[SAMPLES_VISITORS], RowVisitor visit)
{
    const Selection *selection = fetches->selection;
    void *contexts[SAMPLES_VISITORS];
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        fetches[i].values = g_new0(uint64_t, selection->groups->names->len + 1);
        contexts[i] = &fetches[i];
    }
    samples_visit_changes(selection->samples, selection->first_row,
                          selection->first_row + fetches->answer->count, visit, contexts);
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        g_free(fetches[i].values);
    }
}

static void apply(const Fetch *fetch, const Entry *changes, size_t count)
{
    const uint32_t *of_band = fetch->selection->groups->of_band;
    for (size_t i = 0; i < count; i++) {
        const uint32_t group = of_band[changes[i].band];
        if (group != NO_GROUP) {
            fetch->values[group] += changes[i].value;
        }
    }
}

static void fill_row(void *context, size_t row, const Entry *changes, size_t count)
{
    const Fetch *fetch = context;
    apply(fetch, changes, count);
    if (row == ROW_NOT_WANTED) {
        return;
    }
    const size_t index = row - fetch->selection->first_row;
    for (guint i = 0; i < fetch->wanted->len; i++) {
        const uint32_t group = g_array_index(fetch->wanted, uint32_t, i);
        if (fetch->values[group] != 0) { /* so that an empty stretch takes no memory */
            fetch->arrays[group][index] = fetch->values[group];
        }
    }
    for (guint group = 0;
         index == fetch->peak_index && group < fetch->selection->groups->names->len; group++) {
        fetch->at_peak[group] = fetch->values[group];
    }
}

void columns_fill(const Selection *selection, const Answer *answer, uint64_t *const *columns,
                  uint64_t *at_peak)
{
    g_autoptr(GArray) wanted = groups_with_array(selection, columns);
    Fetch fetches[SAMPLES_VISITORS];
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        fetches[i] = (Fetch){selection, answer, .wanted = wanted, .arrays = columns,
                             .peak_index = answer_peak_index(answer)};
        fetches[i].at_peak = at_peak;
    }
    run(fetches, fill_row);
}

/* Raises each sparkline point that is nearest to this census to at least the group's value. */
static void sketch_row(void *context, size_t row, const Entry *changes, size_t count)
{
    const Fetch *fetch = context;
    apply(fetch, changes, count);
    if (row == ROW_NOT_WANTED) {
        return;
    }
    const Answer *answer = fetch->answer;
    const size_t index = row - fetch->selection->first_row;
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
    for (size_t i = 0; i < fetch->wanted->len; i++) {
        const uint64_t value = fetch->values[g_array_index(fetch->wanted, uint32_t, i)];
        uint64_t *line = fetch->points + i * SPARKLINE_POINTS;
        for (size_t at = first_point; at <= MIN(last_point, SPARKLINE_POINTS - 1U); at++) {
            line[at] = MAX(line[at], value);
        }
    }
}

void columns_fill_sparklines(const Selection *selection, const Answer *answer,
                             uint64_t *const *lines)
{
    g_autoptr(GArray) wanted = groups_with_array(selection, lines);
    const size_t count = (size_t)wanted->len * SPARKLINE_POINTS;
    Fetch fetches[SAMPLES_VISITORS];
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        fetches[i] =
            (Fetch){selection, answer, .wanted = wanted, .points = g_new0(uint64_t, count)};
    }
    run(fetches, sketch_row);
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        for (size_t at = 0; at < count; at++) {
            uint64_t *point = &lines[g_array_index(wanted, uint32_t, at / SPARKLINE_POINTS)]
                                    [at % SPARKLINE_POINTS];
            *point = MAX(*point, fetches[i].points[at]);
        }
        g_free(fetches[i].points);
    }
}
