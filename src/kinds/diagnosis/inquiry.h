/* The evidence gathered on one program, with a heap chart of each log. */
#pragma once

#include "analysis/diagnosis/diagnosis.h"
#include "kinds/kind.h"

/* What a reader is shown of one log. */
typedef struct {
    Answer *chart;   /* of its heap, as the user would have it drawn */
    double seconds;  /* that the run took */
    Query query;     /* that `chart` answers */
    GBytes *records; /* what a page needs of the log, if a caller has kept that; else NULL */
} Exhibit;

typedef struct {
    Evidence evidence;
    GArray *exhibits; /* one for each of evidence.logs */
    GStringChunk *text;
} Inquiry;

Inquiry *inquiry_new(void);
void inquiry_free(Inquiry *inquiry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inquiry, inquiry_free)

/* Adds a log, and keeps no reference to its profile. Fails if the log has no census. */
bool inquiry_add_log(Inquiry *inquiry, const Profile *profile, const char *file, const Query *query,
                     GError **error);

/* Adds snapshots: `profile` has them as censuses, and `sightings`, which this takes over, as trees.
 * The query's filters then pick rows of the trees, and not bands. */
bool inquiry_add_snapshots(Inquiry *inquiry, const Profile *profile, Sightings *sightings,
                           const char *name, const Query *query, GError **error);

static inline const Exhibit *exhibit_at(const Inquiry *inquiry, size_t index)
{
    return &g_array_index(inquiry->exhibits, Exhibit, index);
}

/* Returns the heap chart of `log`, which must be one of inquiry->evidence.logs. */
Answer *inquiry_chart_of(const Inquiry *inquiry, const Observation *log);
