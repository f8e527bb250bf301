/* What the leak rule found in an answer, in words, and what to do next. The caller frees each
 * result. */
#pragma once

#include "analysis/answer.h"

/* Of const Series *: the real bands with this trend, the fastest first; or the largest, if they
 * fell. */
GPtrArray *findings_with(const Answer *answer, Trend trend);
/* The most alarming trend of any band, or of the heap as a whole. */
Trend findings_worst(const Answer *answer);

/* What is growing and how fast, with the next step; or that nothing is; or why there is no verdict.
 */
char *findings_verdict(const Answer *answer);
/* On the bands that rose and fell; empty if none did. */
char *findings_remark(const Answer *answer);

/* "src/Ledger.hs:29"; NULL if the log has no place for the band. */
char *band_place(const Band *band);
/* Advice that ends in a command. `band` is NULL for the heap as a whole. */
char *findings_next_step(const Answer *answer, const Series *band);
