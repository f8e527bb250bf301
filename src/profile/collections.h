/* The pauses of one generation's collections, in bounded room. Once there are very many, neighbours
 * are kept as one group, which loses none of their sums and never its longest pause. */
#pragma once

#include "base/units.h"

typedef struct {
    Nanos time; /* at which the longest began */
    Nanos longest, total;
    Nanos first; /* the length of the first pause, as an unbiased sample of the group */
    uint64_t copied, count;
} PauseGroup;

/* All zero is empty. */
typedef struct {
    GArray *groups;     /* of PauseGroup, in the order of the file */
    uint32_t doublings; /* a full group holds 2^doublings pauses */
} Pauses;

/* A major collection that came long after the collection before it, as an idle one does. */
typedef struct {
    Nanos time, length;
    Nanos gap;          /* since the collection before */
    uint64_t allocated; /* in that time, by the capability that led it */
} LateCollection;

/* Generations from MOST_GENERATIONS - 1 up are counted as one. */
enum { MOST_GENERATIONS = 8 };

void pauses_add(Pauses *pauses, Nanos start, Nanos length, uint64_t copied);
/* A copy of the groups, with neighbours joined until there are at most `most`. */
GArray *pauses_within(const Pauses *pauses, size_t most);
Pauses pauses_copy(const Pauses *pauses);
void pauses_clear(Pauses *pauses);
