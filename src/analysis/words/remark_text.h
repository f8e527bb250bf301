/* Remarks in words. */
#pragma once

#include "analysis/query/answer.h"

/* What was seen, without what to do about it. The caller frees it. */
char *remark_fact(RemarkCode code, Remark remark, const Notation *notation);
/* What was seen, followed by the advice; NULL unless the remark was made. The caller frees it. */
char *remark_in_full(RemarkCode code, Remark remark, const Origin *origin,
                     const Notation *notation);

static inline char *remark_text(const Answer *answer, RemarkCode code)
{
    return remark_in_full(code, answer->remarks[code], &answer->origin, &answer->notation);
}
