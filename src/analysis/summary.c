#include "analysis/summary.h"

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
