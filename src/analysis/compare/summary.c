#include "analysis/compare/summary.h"

const char *const MEASURE_NAMES[MEASURE_COUNT] = {"peak", "mean"};

RunSummary *summary_new(void)
{
    RunSummary *summary = g_new0(RunSummary, 1);
    summary->selection = "";
    summary->families = g_array_new(FALSE, TRUE, sizeof(FamilySummary));
    summary->text = g_string_chunk_new(512);
    return summary;
}

void summary_free(RunSummary *summary)
{
    g_array_unref(summary->families);
    g_string_chunk_free(summary->text);
    g_free(summary);
}

RunSummary *summary_copy(const RunSummary *summary)
{
    RunSummary *copy = summary_new();
    GStringChunk *pool = copy->text;
    GArray *families = copy->families;
    *copy = *summary;
    copy->text = pool;
    copy->families = families;
    copy->file = text_keep(pool, summary->file);
    copy->origin = origin_keep(pool, summary->origin);
    copy->selection = text_keep(pool, summary->selection);
    for (guint i = 0; i < summary->families->len; i++) {
        FamilySummary family = g_array_index(summary->families, FamilySummary, i);
        family.name = band_keep(pool, &family.name);
        g_array_append_val(families, family);
    }
    return copy;
}
