/* The question put to a profile. */
#pragma once

#include "profile/clock.h"

typedef enum {
    GROUP_NONE,
    GROUP_STACK,
    GROUP_COST_CENTRE,
    GROUP_MODULE,
    GROUP_PACKAGE,
    GROUP_FILE,
    GROUP_TYPE,
    GROUP_CLOSURE_TYPE,
    GROUP_OWN,
    GROUP_COUNT,
} Grouping;

typedef enum {
    SORT_SIZE,
    SORT_PEAK,
    SORT_GROWTH,
    SORT_STDDEV,
    SORT_NAME,
    SORT_CHANGE,  /* which also chooses the bands */
    SORT_DEFAULT, /* by size, unless the bands have a natural order */
} SortOrder;

/* Each list ends in NULL. GROUPING_NAMES[GROUP_NONE] is "none". */
extern const char *const GROUPING_NAMES[GROUP_COUNT + 1];
extern const char *const SORT_NAMES[SORT_DEFAULT + 1];

/* The place from the bottom that a band had in an earlier chart, or 0. */
typedef unsigned (*PlaceFunction)(const void *context, const Band *band);

typedef struct {
    ClockKind clock;
    bool clock_chosen;     /* by the user, who is then told if the log cannot give it */
    const char *from, *to; /* seconds or a marker's name; NULL for no bound */

    double last; /* or so many seconds up to the newest census; 0 for no such window */

    GPtrArray *include, *exclude; /* of GRegex; NULL for none */
    GPtrArray *hidden, *isolated; /* of the keys of groups; NULL for none */
    Grouping grouping;
    GRegex *own; /* the modules and files of the program's own code; NULL to guess them */

    unsigned max_bands; /* with the remainder; 0 for no limit */
    unsigned skip;      /* how many of the first-ranked bands are left out */
    double trace_percent;
    SortOrder sort;
    bool reverse;
    PlaceFunction earlier_place; /* overrides `sort`; may be NULL */
    const void *earlier_context;

    bool no_markers;
    GRegex *markers;  /* NULL for all */
    GRegex *messages; /* NULL for none */
    bool overlay[GAUGE_COUNT];
    GPtrArray *renames; /* of BandRule; NULL for none */
    GPtrArray *notes;   /* of char **: a time or a marker, and its text; NULL for none */
    bool flat;          /* no tree in JSON */
    bool decimal;       /* sizes are shown in multiples of 1000 */

    bool table; /* also list the largest bands with sparklines */
} Query;

Query query_default(void);
/* Frees the lists and patterns. Only the owner calls it, since copies of a query borrow them. */
void query_clear(Query *query);

/* Whether the query may leave some bands out. */
bool query_filters_bands(const Query *query);
bool query_has_overlay(const Query *query);

bool query_shows_marker(const Query *query, const Marker *marker);
