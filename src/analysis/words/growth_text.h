/* What the leak rule found in an answer, in words, and what to do next. The caller frees each
 * result. */
#pragma once

#include "analysis/query/answer.h"

/* Says what is growing, how fast, and what to do; or that nothing is; or why there is no
 * verdict. */
char *growth_verdict(const Answer *answer);
/* What "no band is growing" rests on, and what it cannot rule out. */
char *growth_scope(const Answer *answer);

/* The band's title, with its caller in own code if any: "jstring under parseRequest". */
char *growth_band_name(const Band *band);

/* A sentence on the bands that rose and fell; empty if none did. */
char *growth_of_fallen(const Answer *answer);
