/* The gate on a rise over the baseline. */
#pragma once

#include "analysis/gates/verdict.h"
#include "analysis/query/answer.h"

/* True if both runs have every gated measure, or if any gated measure already fails. */
bool increase_can_be_judged(const Gates *gates, const Comparison *comparison);

/* The strings of the verdict belong to the answer. */
Verdict increase_judge(const Gates *gates, Answer *answer, const Comparison *comparison);

/* Appends `lead` and the bands that rose, or that fell if `fell` is set: "a (+1.2 MiB), b (+80
 * KiB)". Returns the first of them; if there is none, it appends nothing and returns NULL. */
const Band *increase_name_bands(const Comparison *comparison, const Notation *notation,
                                Measure measure, bool fell, const char *lead, GString *text);
