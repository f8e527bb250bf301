/* The rows of a tree of holders that fit one screen, with each chain of single objects on one line.
 */
#pragma once

#include "profile/holders.h"

typedef struct {
    const Holder *first, *last; /* of its chain */
    uint32_t indent;
    char *text; /* "TVar → Map of 1,000 Session" */
} OutlineLine;

/* Returns an array of at most `most` OutlineLine, for the largest rows other than the root. Rows of
 * less than `least` bytes are always left out. */
GArray *outline_of(const Holders *holders, size_t most, uint64_t least);

/* The row's title, with where it was made. */
char *holder_in_words(const Holder *row);
