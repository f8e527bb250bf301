#include "analysis/compare/summary.h"

const char *const MEASURE_NAMES[MEASURE_COUNT] = {"peak", "mean", "allocation"};

RunSummary *summary_new(void)
{
    RunSummary *summary = g_new0(RunSummary, 1);
    summary->selection = "";
    summary->live[MEASURE_PEAK] = summary->live[MEASURE_MEAN] = (double)NAN;
    summary->families = g_array_new(FALSE, TRUE, sizeof(FamilySummary));
    summary->members = g_array_new(FALSE, TRUE, sizeof(FamilySummary));
    summary->text = g_string_chunk_new(512);
    return summary;
}

void summary_free(RunSummary *summary)
{
    g_array_unref(summary->families);
    g_array_unref(summary->members);
    g_string_chunk_free(summary->text);
    g_free(summary);
}

void summary_go_by_live(RunSummary *summary)
{
    if (!isnan(summary->live[MEASURE_PEAK])) {
        summary->size[MEASURE_PEAK] = summary->live[MEASURE_PEAK];
        summary->size[MEASURE_MEAN] = summary->live[MEASURE_MEAN];
        summary->by_live = true;
    }
}

double live_mean_from_peak(const double census[MEASURE_ALLOCATION], double live_peak)
{
    return census[MEASURE_MEAN] * live_peak / fmax(census[MEASURE_PEAK], 1);
}

static GArray *copy_families(GStringChunk *pool, const GArray *families)
{
    GArray *copy = g_array_copy((GArray *)families);
    for (guint i = 0; i < copy->len; i++) {
        Band *name = &g_array_index(copy, FamilySummary, i).name;
        *name = band_keep(pool, name);
    }
    return copy;
}

RunSummary *summary_copy(const RunSummary *summary)
{
    RunSummary *copy = g_memdup2(summary, sizeof *summary);
    GStringChunk *pool = copy->text = g_string_chunk_new(512);
    copy->file = text_keep(pool, summary->file);
    copy->origin = origin_keep(pool, summary->origin);
    copy->selection = text_keep(pool, summary->selection);
    copy->families = copy_families(pool, summary->families);
    copy->members = copy_families(pool, summary->members);
    return copy;
}
