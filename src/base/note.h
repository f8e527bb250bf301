/* What a chart must say to be honest: a filter, a window, a cut. A note is a value; note.c alone
 * has the words. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    /* Of the log */
    NOTE_UNFINISHED,
    NOTE_DAMAGED,
    NOTE_FALSE_TIMES,
    NOTE_RUNTIME_FILTER,
    NOTE_SPARKS_ROUNDED,
    NOTE_PAUSES_GROUPED,
    /* Of the query */
    NOTE_LAST,
    NOTE_WINDOW,
    NOTE_INCLUDED,
    NOTE_EXCLUDED,
    NOTE_ISOLATED,
    NOTE_HIDDEN,
    NOTE_SKIPPED,
    NOTE_REGROUPED,
    /* Of a comparison */
    NOTE_BASELINE_SELECTION,
    NOTE_SAMPLING_DOUBT,
    /* Read from JSON: the detail is all of its words */
    NOTE_STORED,
    NOTE_CODE_COUNT,
} NoteCode;

typedef struct {
    NoteCode code;
    const char *detail; /* borrowed: the text that follows the fixed wording, or NULL */
} Note;

/* The note as a sentence. The caller frees it. */
char *note_text(Note note);
/* The JSON name of each NoteCode, ending in NULL. */
extern const char *const NOTE_NAMES[NOTE_CODE_COUNT + 1];

/* Whether the note is about a comparison, and so does not apply to the run on its own. */
bool note_concerns_comparison(NoteCode code);
