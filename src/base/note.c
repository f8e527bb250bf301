#include "base/note.h"

const char *const NOTE_NAMES[NOTE_CODE_COUNT + 1] = {
    "unfinished",     "damaged", "false-times", "runtime-filter", "sparks-rounded",
    "pauses-grouped", "last",    "window",      "included",       "excluded",
    "isolated",       "hidden",  "skipped",     "regrouped",      "baseline-selection",
    "sampling-doubt", "stored",  NULL};

/* The detail follows these words. */
static const char *const WORDINGS[NOTE_CODE_COUNT] = {
    [NOTE_UNFINISHED] = "Unfinished log: it is cut short",
    [NOTE_DAMAGED] = "Damaged log: parts of it were skipped",
    [NOTE_FALSE_TIMES] = "The log has no true times for these censuses",
    [NOTE_RUNTIME_FILTER] = "Filter in the runtime: ",
    [NOTE_SPARKS_ROUNDED] = "Every spark is counted; times are rounded to ",
    [NOTE_PAUSES_GROUPED] =
        "Every collection is counted; the percentiles and the picture sample one in ",
    [NOTE_LAST] = "Window: the last ",
    [NOTE_WINDOW] = "Window ",
    [NOTE_INCLUDED] = "Filter: only bands matching ",
    [NOTE_EXCLUDED] = "Filter: without bands matching ",
    [NOTE_ISOLATED] = "Filter: only ",
    [NOTE_HIDDEN] = "Filter: without ",
    [NOTE_SKIPPED] = "Skipped: the ",
    [NOTE_REGROUPED] = "Grouped by ",
    [NOTE_BASELINE_SELECTION] = "The baseline has another window or filter",
    [NOTE_SAMPLING_DOUBT] = "The sampling cannot support this verdict: ",
    [NOTE_STORED] = "",
};

char *note_text(Note note)
{
    return g_strconcat(WORDINGS[note.code], note.detail, NULL);
}

bool note_concerns_comparison(NoteCode code)
{
    return code == NOTE_BASELINE_SELECTION || code == NOTE_SAMPLING_DOUBT;
}
