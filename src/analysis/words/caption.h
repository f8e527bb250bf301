/* An answer in words, the same on a chart and in a report. The caller frees each result, and
 * escapes it for its medium. */
#pragma once

#include "analysis/compare/compare.h"
#include "analysis/query/answer.h"

char *caption_program(const Answer *answer); /* ledger */
char *caption_report_title(const Answer *answer);

/* The next three give, in order, "heap by cost centre", "ledger: heap by cost centre" and "Peak
 * 27.1 MiB at 0.42 s · mean 18.6 MiB · …". `comparison` may be NULL. */
char *caption_subject(const Answer *answer, const Comparison *comparison);
char *caption_title(const Answer *answer, const Comparison *comparison);
char *caption_headline(const Answer *answer, const Comparison *comparison);

char *caption_source(const Answer *answer); /* GHC 9.10.3 · 2026-12-25 17:18 UTC */
/* The input's name, the program's command line and caption_source. */
char *caption_origin(const Answer *answer);
char *caption_notes(const Answer *answer); /* empty if there are none */

/* What the clock leaves out, as in "0.67 s of census time removed"; may be empty. */
char *caption_clock(const Answer *answer);

char *caption_clock_in_full(const Answer *answer); /* program time, 0.67 s of census time removed */

Shown show_peak_time(const Answer *answer); /* 0.42 s */
