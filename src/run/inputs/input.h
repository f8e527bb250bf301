/* One file as it was read: a log, the JSON of an earlier answer, or a history. */
#pragma once

#include "run/plan.h"

/* Only one of `profile`, `stored` and `history` is set. */
typedef struct {
    Profile *profile;
    Answer *stored;
    History *history;
    const ChartKind *stored_kind;
    Profile *replay; /* rebuilt from the stored answer, if that gets a new query */
    GError *failure; /* why a log that we waited for could not be read */
    const char *file;
} Input;

/* `path` must outlive the input. Bytes read are added to *progress, unless that is NULL. */
Input *input_read(ReadingPlan reading, const char *path, _Atomic uint64_t *progress,
                  GError **error);
/* Takes over `profile`, which may be NULL, and adds the resident sizes kept beside the log. */
Input *input_of_log(ReadingPlan reading, const char *path, Profile *profile);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* The answer that baselines and gates measure, and its kind. Stored JSON is taken as it is if there
 * is no `query`. */
Chart input_measured(Input *input, const Plan *plan, const Query *query, GError **error);

/* Sketches `chart` with spare bands, so that several panels can later agree on one set. An input
 * that is not a log has none to spare, and gets the ordinary sketch. */
Sketch *input_wide_sketch(Input *input, const Query *asked, const Look *page, Chart chart);

/* What a page needs of the input, which gave `chart` for `query`. NULL if the plan has no page, or
 * the input is JSON that cannot be asked anew. */
GBytes *input_page_run(const Input *input, const Plan *plan, const Query *query, Chart chart);

/* True if the input is a log. Otherwise sets an error on why it cannot give a `kind` chart. */
bool input_check_log(const Input *input, const ChartKind *kind, GError **error);

/* The kind of chart that a history or stored JSON is for; NULL for a log. */
const ChartKind *input_own_kind(const Input *input);

/* Answers `query`, or returns NULL with an error. The answer may borrow from the input. Stored JSON
 * or a history can be asked only once. If `query` is NULL, stored JSON is returned as it is. */
Answer *input_answer(Input *input, const ChartKind *kind, const Query *query, GError **error);
