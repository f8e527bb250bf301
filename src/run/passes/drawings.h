/* Makes the Drawing of a chart. If the answer would make a poor figure, the input is queried again
 * for the drawing only; numbers and gates still come from the original answer. */
#pragma once

#include "run/passes/answers.h"

Drawing draw_chart(const Question *question, Chart chart);
