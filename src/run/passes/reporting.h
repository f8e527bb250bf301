/* What becomes of the charts of an input, or of a join: messages, numbers and sketches. */
#pragma once

#include "run/files/destinations.h"
#include "run/passes/answers.h"

/* `charts` are of Chart. Nothing in the question's result refers to them afterwards. */
void report_charts(const RunContext *run, const Question *question, const GArray *charts);

/* Writes the files of words that gather all inputs. */
void write_gathered_sections(const RunContext *run, const GPtrArray *results, GPtrArray *messages);
