/* Which bands a query keeps, and which of them it merges. */
#pragma once

#include "analysis/query/answer.h"
#include "base/error.h"

typedef struct {
    size_t band_count;
    uint32_t *of_band; /* NO_GROUP for a band that is filtered out */
    bool *left_out;    /* by group */
    GArray *names;     /* of Band, by group */
} Groups;

/* Whether the query's --include and --exclude let a band through. */
bool groups_filter_keeps(const Query *query, const Band *band);

/* Filters and groups the bands; NULL, with an error, if no band has the field to group by. `answer`
 * gets notes on the filters, and owns the new names. */
Groups *groups_new(const Band *const *bands, size_t count, const Query *query, Answer *answer,
                   GError **error);
void groups_free(Groups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Groups, groups_free)

/* Filters out the bands of the groups that are marked as left out. */
void groups_leave_out(Groups *groups);
