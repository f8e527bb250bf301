/* Remarks in words. */
#pragma once

#include "analysis/query/answer.h"

/* What was seen, without what to do about it. `remarks` has one for each code. The caller frees
 * it. */
char *remark_fact(const Remark *remarks, const Notation *notation, RemarkCode code);
/* What was seen, followed by the advice; NULL unless the remark was made. The caller frees it. */
char *remark_in_full(const Remark *remarks, const Notation *notation, RemarkCode code);

static inline char *remark_text(const Answer *answer, RemarkCode code)
{
    return remark_in_full(answer->remarks, &answer->notation, code);
}
