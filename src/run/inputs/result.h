/* What is kept of one input once its profile is freed, so that a batch holds only what it draws. */
#pragma once

#include "formats/hp/aux_file.h"
#include "run/inputs/baseline.h"

typedef struct {
    const ChartKind *kind;
    Sketch *sketch;
    Figure *figure;
} Drawing;

/* Appends the Figure of each Drawing to `figures`. */
void drawings_list_figures(const GArray *drawings, GPtrArray *figures);

typedef struct {
    const char *input;
    const char *message_name; /* what messages call the input */
    char *base;               /* the base name of its outputs */
    const char *name;         /* of the run: the user's, or else the base */
    char *stem;               /* names_stem of the input, by which a baseline may know it */
    Baseline baseline;
    OverviewRow *row;
    GString *history_line; /* empty unless there is a history to add to */
    GPtrArray *messages;
    AuxFile *aux;          /* NULL without -p */
    GArray *drawings;      /* empty if the input failed, or nothing needs colours */
    Report *report;        /* NULL unless all kinds are drawn */
    GBytes *page_run;      /* as input_page_run gives it; may be NULL */
    PageContent *page;     /* NULL unless an HTML page is to be written */
    GArray *page_drawings; /* the page's static pictures */
    GArray *page_series;   /* drawings that only the page's script draws */
    GPtrArray *sections;   /* of char *, by target: its part of a file that gathers all inputs */
} InputResult;

/* `name` is the user's name for the run, or NULL. */
InputResult *result_new(const char *input, const char *base, const char *name);
void result_free(InputResult *result);

static inline Drawing *result_drawing(const InputResult *result, size_t index)
{
    return &g_array_index(result->drawings, Drawing, index);
}

/* Returns the severity of messages about a run with this verdict, which sets the exit status. */
static inline Severity severity_of_verdict(RunVerdict verdict)
{
    if (verdict == RUN_FAILED) {
        return SEVERITY_GATE;
    }
    return verdict == RUN_ERROR ? SEVERITY_FAILURE : SEVERITY_WARNING;
}
