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
    /* Of the question */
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
    /* Read from JSON, in words that this version does not have */
    NOTE_STORED,
    NOTE_CODE_COUNT,
} NoteCode;

typedef struct {
    NoteCode code;
    const char *detail; /* borrowed: what its wording leaves open, or NULL */
} Note;

/* The caller frees it. */
char *note_text(Note note);
/* The note that has these words. It borrows from them. */
Note note_from_text(const char *text);

/* Whether it is untrue of the run once that stands alone. */
bool note_concerns_comparison(Note note);
