/* Remarks in words. */
#pragma once

#include "analysis/query/answer.h"

/* NULL unless the answer has that remark. The caller frees it. */
char *remark_text(const Answer *answer, RemarkCode code);
