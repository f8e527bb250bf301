/* A view in words, the same on a chart and in a report. The caller frees each result, and
 * escapes it for its medium. */
#pragma once

#include "analysis/view.h"

char *caption_program(const View *view); /* ledger */
char *caption_subject(const View *view); /* heap by cost centre */
char *caption_title(const View *view);   /* ledger: heap by cost centre */
char *caption_report_title(const View *view);
char *caption_headline(const View *view); /* Peak 27.1 MiB at 0.42 s · mean 18.6 MiB · … */
char *caption_source(const View *view);   /* ledger 150000 +RTS -hc -l · GHC 9.10.3 · … */
char *caption_notes(const View *view);    /* empty if there are none */

/* What the clock leaves out, as in "0.67 s of census removed"; may be empty. */
char *caption_clock(const View *view);

/* What is growing, or why there is no verdict. */
char *caption_growth(const View *view);

/* The title, the headline and the main bands as prose, for those who cannot see the chart. */
char *caption_description(const View *view);

/* One capability's sparks: "1,200 run, 35 stolen". */
char *caption_spark_tally(const View *view, const SparkTally *tally);

Shown show_peak_time(const View *view); /* 0.42 s */
Shown show_growth_rate(double bytes_per_second);

enum { CAPTION_MAX_COLUMNS = 6 };

/* The figures that stand beside a band's name. Headings end in NULL; the first matters most. */
const char *const *caption_columns(const View *view);
Shown caption_cell(const View *view, const Series *series, size_t column);
