/* How one run's summary differs from another's. */
#pragma once

#include "analysis/compare/reference.h"
#include "base/error.h"

typedef enum { CHANGE_KEPT, CHANGE_NEW, CHANGE_VANISHED } ChangeKind;

/* How one family of bands changed between the baseline and the run. */
typedef struct {
    Band name; /* of the member that moved most; its title says if there are others */
    const char *family;
    ChangeKind kind;
    double size[MEASURE_COUNT], baseline_size[MEASURE_COUNT];
    bool growing, was_growing;
    size_t members; /* the bands that it sums, in the run that has more */
} Change;

typedef struct {
    RunSummary *run;
    const Reference *baseline; /* borrowed */
    /* As fractions of the baseline's. A rise from nothing counts as a rise from one byte. NaN
     * unless both runs have the figure. */
    double change[MEASURE_COUNT];
    GArray *changes; /* of Change, the largest in the mean first */
    bool of_runtime; /* it is shown by the runtime's figures, rather than by bands */
} Comparison;

/* One of the runtime's figures, in both runs. */
typedef struct {
    const char *key, *name;
    double before, after; /* NaN where a log does not tell */
    double change;
} RuntimeChange;

enum { RUNTIME_CHANGES = 3 };

/* The change in the heap size, the live data or the allocation, for `index` 0, 1 or 2. */
RuntimeChange comparison_of_runtime(const Comparison *comparison, size_t index);

/* Fails if the two divide the heap in different ways. */
bool summaries_comparable(const RunSummary *run, const RunSummary *baseline, GError **error);
/* An array of Change, the largest in the mean first. The names belong to the summaries. */
GArray *summaries_changes(RunSummary *run, const RunSummary *baseline);

/* Takes over `run`. Returns NULL if summaries_comparable fails; lesser differences between the runs
 * are added to `warnings`. */
Comparison *comparison_new(RunSummary *run, const Reference *baseline, GPtrArray *warnings,
                           GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

static inline double change_in(const Change *change, Measure measure)
{
    return change->size[measure] - change->baseline_size[measure];
}

/* Lists the changes that rose in `measure`, or that fell if `fell` is set, as const Change *. The
 * largest is first, and those under a twentieth of it are left out. */
GPtrArray *changes_moved(const GArray *changes, Measure measure, bool fell);
/* Whether a change is large enough, beside the whole heap, to be worth a line. */
bool change_matters(const Change *change, const Comparison *comparison);

/* How heap growth changed since the baseline. LEAK_IN_NEITHER also covers an undecided trend. */
typedef enum { LEAK_IN_NEITHER, LEAK_CAME, LEAK_WENT, LEAK_STAYED } LeakChange;
/* The names in JSON; NULL for LEAK_IN_NEITHER. */
extern const char *const LEAK_CHANGE_NAMES[LEAK_STAYED + 1];

LeakChange comparison_leak_change(const Comparison *comparison);
const char *change_kind_name(ChangeKind kind);
