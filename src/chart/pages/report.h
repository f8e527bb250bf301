/* What the first and the last pages about one log say. */
#pragma once

#include "base/paragraphs.h"
#include "chart/model/canvas.h"

typedef struct {
    const char *name; /* static */
    Shown value;
} KeyFigure;

/* Like a sketch, a report holds no reference to the answers that it was made from. */
typedef struct {
    const char *title, *program, *notes;
    const char *verdict, *advice; /* in plain words; may be NULL */
    bool alarming;
    GArray *key_figures;
    Paragraphs *findings, *facts;
    uint64_t profiled_peak; /* the heap chart's peak; 0 if that chart has notes */
    uint64_t held_peak;     /* GHC's largest heap size; 0 if it is not known */

    GArray *table; /* of Series, with sparklines */
    size_t band_count;
    bool growth_checked;
    GStringChunk *text;
} Report;

Report *report_new(void);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Both take over `text`, and add nothing if it is NULL or empty. `lead` must be static. A claim is
 * a finding that report_drop_verdicts removes. */
void report_claim(Report *report, const char *lead, char *text, bool alarming);
void report_fact(Report *report, const char *lead, char *text);
/* Removes the verdict, the advice, the claims and all growth, leaving only what was measured. */
void report_drop_verdicts(Report *report);
void report_key_figure(Report *report, const char *name, Shown value);
