/* What becomes of the charts of an input: messages, numbers and sketches. Nothing in the result
 * refers to the charts afterwards. */
#pragma once

#include "run/passes/answers.h"

/* `charts` are of Chart. */
void report_charts(const Question *question, const GArray *charts);
/* The part of that which draws nothing: warnings, verdicts, and the formats of text. */
void report_in_words(const RunContext *run, InputResult *result, const Chart *charts, size_t count);

/* Writes the files of words that gather all inputs. */
void write_gathered_sections(const RunContext *run, const GPtrArray *results, GPtrArray *messages);
