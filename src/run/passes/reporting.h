/* What becomes of the charts of an input: messages, numbers and sketches. Nothing in the result
 * refers to the charts afterwards. */
#pragma once

#include "run/passes/answers.h"

/* Reports an array of Chart in words, and makes the drawings and the page that the plan needs. */
void report_charts(const Question *question, const GArray *charts);
/* Reports only the warnings, the verdicts and the text formats, and draws nothing. */
void report_in_words(const RunContext *run, InputResult *result, const Chart *charts, size_t count);

/* Writes the text outputs that gather all inputs into one file. */
void write_gathered_sections(const RunContext *run, const GPtrArray *results, GPtrArray *messages);
