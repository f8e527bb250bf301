/* A profile made from an answer that was stored, so that another question can be put to it. */
#pragma once

#include "analysis/query/answer.h"

/* It borrows from the answer, and has only the answer's clock. The remainder becomes one band. */
Profile *replay_profile(const Answer *answer);
