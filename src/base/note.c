#include "base/note.h"

#include <string.h>

/* The detail follows these words. JSON holds the words alone, so they are a stored format: none
 * may change, and each comes before any that it begins with. */
static const char *const WORDINGS[NOTE_CODE_COUNT] = {
    [NOTE_UNFINISHED] = "Unfinished log: it is cut short",
    [NOTE_DAMAGED] = "Damaged log: parts of it were skipped",
    [NOTE_FALSE_TIMES] = "The log has no true times for these censuses",
    [NOTE_RUNTIME_FILTER] = "Filter in the runtime: ",
    [NOTE_SPARKS_ROUNDED] = "Every spark is counted, at times rounded to ",
    [NOTE_PAUSES_GROUPED] =
        "Every collection is counted; the percentiles and the picture are of one in ",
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

Note note_from_text(const char *text)
{
    NoteCode code = 0;
    while (!g_str_has_prefix(text, WORDINGS[code])) {
        code++;
    }
    const char *rest = text + strlen(WORDINGS[code]);
    return (Note){code, rest[0] != '\0' ? rest : NULL};
}

bool note_concerns_comparison(Note note)
{
    return note.code == NOTE_BASELINE_SELECTION || note.code == NOTE_SAMPLING_DOUBT;
}
