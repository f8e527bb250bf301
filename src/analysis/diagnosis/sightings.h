/* What snapshots of one unchanged run contribute to a diagnosis, as plain values. */
#pragma once

#include "analysis/diagnosis/observation.h"
#include "analysis/diagnosis/source_text.h"
#include "profile/holders.h"

/* One snapshot. */
typedef struct {
    double seconds;
    uint64_t collections;   /* that the runtime had made by then */
    uint64_t heap_resident; /* the resident bytes of GHC's heap, live or not */
    uint64_t outside;       /* the other resident bytes that no file backs */
    Holders *holders;
} Sighting;

/* What is known of the run after its last snapshot. */
typedef struct {
    double seconds; /* for how long it was watched */
    uint64_t grown; /* the most bytes by which it can have grown meanwhile */
} Tail;

/* The line of a source file at which a location begins. */
typedef struct {
    const char *declaration; /* the top-level name whose definition has the line; may be NULL */
    const char *text;
    const char *definition; /* all of that definition; may be NULL */
    Plainness plainness;
} SourceLine;

/* Picks rows of the trees, with all that those hold. While a container is being updated, its two
 * versions share most of it, and that part hangs from neither. So the filter also picks a shared
 * container of a sort that is otherwise seen only inside what it picks. */
typedef struct {
    const GPtrArray *patterns; /* borrowed from a Query; NULL if there are none */
    GHashTable *containers;    /* from a container's sort to where it was seen */
} Filter;

typedef struct {
    GArray *all;            /* of Sighting, in order of time */
    GHashTable *sources;    /* from a location to its SourceLine, where the file is at hand */
    GHashTable *modules;    /* the names of the modules in those files */
    const Observation *log; /* the same snapshots as censuses; it is among the evidence's logs */
    Filter include, exclude;
    const GRegex *own;            /* borrowed from a Query */
    const char *advice_for_lines; /* how to get a build whose code has names and lines */
    const char *others;           /* the other programs that the command ran; NULL if none */
    Tail tail;
    uint64_t most_resident; /* of the process, between snapshots too */
    GStringChunk *text;
} Sightings;

Sightings *sightings_new(void);
void sightings_free(Sightings *sightings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sightings, sightings_free)

static inline const Sighting *sighting_at(const Sightings *sightings, size_t index)
{
    return &g_array_index(sightings->all, Sighting, index);
}

/* NULL unless the file of `location`, which may be NULL, is at hand. */
const SourceLine *sightings_source(const Sightings *sightings, const char *location);

/* Call this once, after the last sighting and the sources have been added. */
void sightings_set_filters(Sightings *sightings, const GPtrArray *include,
                           const GPtrArray *exclude);

static inline bool sightings_are_filtered(const Sightings *sightings)
{
    return sightings->include.patterns != NULL || sightings->exclude.patterns != NULL;
}

/* The own bytes of each row of `holders`, but 0 for rows that the filters leave out. The caller
 * frees the array. */
uint64_t *sightings_weigh(const Sightings *sightings, const Holders *holders);
