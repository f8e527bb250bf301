#include "analysis/compare/conditions.h"

const char *run_shortfall(const Origin *origin, Coverage coverage)
{
    const Finish finish = origin->launch.finish;
    if (finish == FINISH_DISK_FULL) {
        return "the disk was full, so the log is cut short; free some space, or give --keep a "
               "folder on another disk";
    }
    if (finish == FINISH_FAILED) {
        return "the program failed, so this is only a part of its run; fix the failure first";
    }
    if (coverage.window_inside) {
        return NULL;
    }
    if (finish == FINISH_INTERRUPTED) {
        return "the program was interrupted, so this is only a part of its run; let it finish or, "
               "if it is a server, give --time-limit";
    }
    if (origin->state == STATE_DAMAGED) {
        return "the log is damaged, so a part of the run is missing; record it again";
    }
    if (origin->state == STATE_UNFINISHED && finish != FINISH_TIME_LIMIT) {
        return "the log is unfinished, so this is only a part of the run; record it again, or "
               "choose a part of it with --to or --last";
    }
    return NULL;
}

/* Returns one setting of a run in words, or NULL if the run does not record it. */
typedef char *(*Setting)(const RunSummary *run);

static char *selection_of(const RunSummary *run)
{
    return g_strdup(text_or(run->selection, "no window or filter"));
}

static char *length_of(const RunSummary *run)
{
    if (run->origin.launch.finish != FINISH_TIME_LIMIT || run->coverage.window_inside) {
        return g_strdup("a run that finished");
    }
    return g_strdup_printf("a run stopped by --time-limit %ss",
                           show_decimal(run->origin.launch.time_limit, 6).text);
}

static char *clock_of(const RunSummary *run)
{
    return g_strconcat("--clock ", CLOCK_NAMES[run->clock], NULL);
}

static char *pacing_of(const RunSummary *run)
{
    return g_strdup(run->origin.paced ? "+RTS -i0" : "timed censuses");
}

static char *pace_of(const RunSummary *run)
{
    return run->origin.pace > 0
               ? g_strconcat("a pace of ", show_bytes((double)run->origin.pace).text, NULL)
               : NULL;
}

static char *grouping_of(const RunSummary *run)
{
    return g_strconcat("--group-by ", GROUPING_NAMES[run->grouping], NULL);
}

static char *unit_of(const RunSummary *run)
{
    return g_strconcat("values in ", text_or(run->origin.value_unit, "bytes"), NULL);
}

static char *breakdown_of(const RunSummary *run)
{
    return run->origin.breakdown != BREAKDOWN_UNKNOWN
               ? g_strconcat("+RTS ", breakdown_names(run->origin.breakdown)->flag, NULL)
               : NULL;
}

/* Histories written before hp2chart 2.0 do not record the runtime's filter. */
static char *runtime_filter_of(const RunSummary *run)
{
    if (run->abridged && run->origin.rts_filter == NULL) {
        return NULL;
    }
    return g_strdup(text_or(run->origin.rts_filter, "no filter in the runtime"));
}

Difference settings_difference(const RunSummary *one, const RunSummary *other)
{
    static const Setting SETTINGS[] = {selection_of, length_of,    clock_of,
                                       pacing_of,    pace_of,      grouping_of,
                                       unit_of,      breakdown_of, runtime_filter_of};
    /* without censuses, only selection_of and length_of matter */
    enum { SETTINGS_OF_ALLOCATION = 2 };
    const bool of_censuses = summary_has(one, MEASURE_PEAK) && summary_has(other, MEASURE_PEAK);
    const size_t count = of_censuses ? G_N_ELEMENTS(SETTINGS) : SETTINGS_OF_ALLOCATION;
    for (size_t i = 0; i < count; i++) {
        Difference found = {{SETTINGS[i](one), SETTINGS[i](other)}};
        if (found.of[0] != NULL && found.of[1] != NULL && !g_str_equal(found.of[0], found.of[1])) {
            return found;
        }
        difference_clear(&found);
    }
    return (Difference){{NULL, NULL}};
}

void difference_clear(Difference *difference)
{
    g_free(difference->of[0]);
    g_free(difference->of[1]);
}
