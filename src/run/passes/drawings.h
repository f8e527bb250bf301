/* The sketch that a chart gets. Where its answer as it stands would make a poor figure, the input
 * is asked again; the numbers and the gates stay those of the answer. */
#pragma once

#include "run/passes/answers.h"

Drawing draw_chart(const Question *question, Chart chart);
