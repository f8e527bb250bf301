#include "analysis/diagnosis/diagnosis.h"

#include "analysis/diagnosis/culprits.h"
#include "analysis/diagnosis/in_heap.h"

/* Shares of the rise. Threads, frames and thunks are small beside what they hold, so a LITTLE share
 * makes them the cause. Stack needs MUCH in a profiled build, which keeps frames for tail calls.
 * Stack and thunks need MOST if a container grows, as they may then be incidental. */
static const double LITTLE = 0.02;
static const double MUCH = 0.4;
static const double MOST = 0.5;
/* What snapshots saw grow replaces the first finding if it has this share of its bytes. */
static const double FAIR_PART = 0.1;
/* The least rises that count, in bytes: a few threads, stack chunks and buffer handles. */
enum { LEAST_THREADS = 2048, LEAST_STACK = 96 * 1024, LEAST_HANDLES = 128 };

static bool is_pinned(const Observation *log)
{
    return observed_sort(log, SORT_OF_BUFFER_HANDLE).bytes >= LEAST_HANDLES &&
           (observed_sort(log, SORT_OF_BYTES).share >= MOST ||
            log->remarks[REMARK_FRAGMENTED].made ||
            (log->remarks[REMARK_CENSUS_MISSES_HEAP].made && !log->origin.before_9_2));
}

static LeakKind kind_in(const Observation *log)
{
    if (log->view != VIEW_TYPES && log->view != VIEW_SITES) {
        return LEAK_UNKNOWN;
    }
    const Rise threads = observed_sort(log, SORT_OF_THREAD);
    const Rise stack = observed_sort(log, SORT_OF_STACK);
    const bool in_container = observed_sort(log, SORT_OF_CONTAINER).share >= LITTLE;
    if (threads.bytes >= LEAST_THREADS && threads.share + stack.share >= LITTLE) {
        return LEAK_THREADS;
    }
    const double least_stack = log->origin.profiling_build ? MUCH : LITTLE;
    const double thunks = observed_sort(log, SORT_OF_THUNK).share;
    const bool for_thunks =
        log->chains && thunks >= stack.share / 2; /* the stack comes from evaluating the thunks */
    if (!for_thunks && stack.bytes >= LEAST_STACK &&
        stack.share >= (in_container ? MOST : least_stack)) {
        return LEAK_STACK;
    }
    if (thunks >= (in_container ? MOST : LITTLE)) {
        return LEAK_THUNKS;
    }
    return is_pinned(log) ? LEAK_PINNED : LEAK_DATA;
}

static Views views_of(const Evidence *evidence)
{
    Views views = {{0}};
    for (guint i = 0; i < evidence->logs->len; i++) {
        const Observation *log = evidence->logs->pdata[i];
        if (evidence->sightings != NULL && log == evidence->sightings->log) {
            continue;
        }
        const Observation **best = &views.of[log->view];
        if (*best == NULL || log->censuses > (*best)->censuses) {
            *best = log;
        }
    }
    return views;
}

/* The first unfiltered log that has enough censuses, or else the first unfiltered one. */
static const Observation *log_to_judge(const Views *views)
{
    const Observation *best = NULL;
    for (View view = 0; view <= VIEW_OTHER; view++) {
        const Observation *log = views->of[view];
        if (log != NULL && log->origin.rts_filter == NULL &&
            (best == NULL ||
             (best->growth_check != GROWTH_CHECKED && log->growth_check == GROWTH_CHECKED))) {
            best = log;
        }
    }
    return best;
}

static void add_finding(Diagnosis *diagnosis, Finding finding)
{
    guint at = 0;
    while (at < diagnosis->findings->len && finding_at(diagnosis, at)->bytes >= finding.bytes) {
        at++;
    }
    g_array_insert_val(diagnosis->findings, at, finding);
}

static uint64_t bytes_risen(const Observation *log, LeakKind kind)
{
    const Remark *blocks = &log->remarks[REMARK_FRAGMENTED];
    uint64_t bytes = 0;
    for (guint i = 0; i < log->rises->len; i++) {
        bytes += rise_at(log, i)->bytes;
    }
    if (bytes == 0 || log->remarks[REMARK_CENSUS_MISSES_HEAP].made) {
        bytes = log->peak - log->first;
    }
    bytes = MIN(bytes, log->peak);
    return kind == LEAK_PINNED && blocks->made ? MAX(bytes, blocks->size) : bytes;
}

/* Totals by closure type show a cause only where one sort of object settles it. */
static Cause cause_in_logs(const Finding *finding)
{
    static const Cause CAUSES[] = {[LEAK_THUNKS] = CAUSE_THUNK_CHAIN,
                                   [LEAK_STACK] = CAUSE_DEEP_STACK,
                                   [LEAK_THREADS] = CAUSE_BLOCKED_THREADS,
                                   [LEAK_HEAP_SIZE] = CAUSE_HEAP_SIZE};
    return finding->kind == LEAK_DATA && finding->held_by.ground == GROUND_CONSTANT
               ? CAUSE_CONSTANT
               : CAUSES[finding->kind];
}

static void find_in_heap(Diagnosis *diagnosis)
{
    const Observation *log = diagnosis->judged;
    const LeakKind kind = kind_in(log);
    if (log->trend == TREND_GROWING ||
        (log->piles_up && (kind == LEAK_THUNKS || kind == LEAK_STACK))) {
        Finding finding = {kind, bytes_risen(log, kind), .seen = log};
        culprits_name(&finding, &diagnosis->views);
        add_finding(diagnosis, finding);
    }
}

static void find_in_sizes(Diagnosis *diagnosis)
{
    const Observation *log = diagnosis->judged;
    const Remark *outside = &log->remarks[REMARK_OUTSIDE_HEAP];
    const Remark *held = &log->remarks[REMARK_HEAP_SIZE_GROWS];
    if (outside->made) {
        add_finding(diagnosis,
                    (Finding){LEAK_FOREIGN, outside->size - MIN(outside->beside, outside->size),
                              .seen = log});
    } else if (held->made && diagnosis->findings->len == 0) {
        add_finding(diagnosis, (Finding){LEAK_HEAP_SIZE, held->size, .seen = log});
    }
}

static bool may_be_aliased(const Diagnosis *diagnosis)
{
    const Observation *log = diagnosis->judged;
    const Finding first = diagnosis->findings->len > 0 ? *finding_at(diagnosis, 0) : (Finding){0};
    return diagnosis->verdict != DIAGNOSED_NONE && first.kind != LEAK_FOREIGN &&
           (log->falls > 1 || first.bytes < log->origin.pace / 2);
}

static ViewSet open_questions(const Diagnosis *diagnosis)
{
    const Views *views = &diagnosis->views;
    ViewSet open = 0;
    if (views->of[VIEW_TYPES] == NULL && views->of[VIEW_SITES] == NULL) {
        open |= view_bit(VIEW_TYPES);
    }
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        open |= culprits_wanted(finding_at(diagnosis, i), views);
    }
    for (View view = 0; view < VIEW_OTHER; view++) {
        if (views->of[view] != NULL) {
            open &= ~view_bit(view);
        }
    }
    return open;
}

static void settle_verdict(Diagnosis *diagnosis, Trend trend)
{
    const Observation *log = diagnosis->judged;
    if (diagnosis->findings->len > 0) {
        diagnosis->verdict = DIAGNOSED_LEAK;
    } else if (diagnosis->failure == NULL && trend != TREND_UNDECIDED &&
               !log->remarks[REMARK_NO_WORK].made) {
        diagnosis->verdict = DIAGNOSED_NONE;
    }
}

static void reason_from_logs(Diagnosis *diagnosis)
{
    const Observation *log = diagnosis->judged;
    find_in_heap(diagnosis);
    find_in_sizes(diagnosis);
    uint64_t rise = 0;
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        rise += finding_at(diagnosis, i)->bytes;
    }
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        Finding *finding = &g_array_index(diagnosis->findings, Finding, i);
        finding->cause = cause_in_logs(finding);
        finding->share = (double)finding->bytes / (double)MAX(rise, 1U);
    }
    settle_verdict(diagnosis, log->trend);
    diagnosis->may_be_aliased = diagnosis->failure == NULL && may_be_aliased(diagnosis);
    diagnosis->peak.bytes = log->peak;
    diagnosis->peak.seconds = log->peak_seconds;
}

static void rest_on_snapshots(Diagnosis *diagnosis, const Sightings *sightings)
{
    diagnosis->sightings = sightings;
    g_array_unref(diagnosis->peak.findings);
    diagnosis->peak = peak_in_heap(sightings);
}

static void reason_from_snapshots(Diagnosis *diagnosis, const Sightings *sightings)
{
    diagnosis->judged = sightings->log;
    const Trend trend = leaks_in_heap(sightings, diagnosis->findings);
    const Remark *held = &sightings->log->remarks[REMARK_HEAP_SIZE_GROWS];
    if (diagnosis->findings->len == 0 && held->made) {
        add_finding(diagnosis, (Finding){LEAK_HEAP_SIZE, held->size, sightings->log,
                                         .cause = CAUSE_HEAP_SIZE, .share = 1});
    }
    settle_verdict(diagnosis, trend);
    rest_on_snapshots(diagnosis, sightings);
}

/* Snapshots that are too few to say whether the heap grows can still say what does, provided that
 * they have seen a fair part of the rise. */
static void explain_by_snapshots(Diagnosis *diagnosis, const Sightings *sightings)
{
    if (diagnosis->findings->len == 0) {
        rest_on_snapshots(diagnosis, sightings);
        return;
    }
    g_autoptr(GArray) grown = growth_in_heap(sightings);
    if (grown->len > 0 && !is_outside_censuses(finding_at(diagnosis, 0)->kind) &&
        (double)g_array_index(grown, Finding, 0).bytes >=
            FAIR_PART * (double)finding_at(diagnosis, 0)->bytes) {
        g_array_set_size(diagnosis->findings, 0);
        g_array_append_vals(diagnosis->findings, grown->data, grown->len);
        rest_on_snapshots(diagnosis, sightings);
    }
}

Diagnosis diagnose(const Evidence *evidence)
{
    const Sightings *sightings = evidence->sightings;
    Diagnosis diagnosis = {
        DIAGNOSED_UNDECIDED,          g_array_new(FALSE, FALSE, sizeof(Finding)),
        .views = views_of(evidence),  .peak.findings = g_array_new(FALSE, FALSE, sizeof(Finding)),
        .failure = evidence->failure, .unread = evidence->unread};
    diagnosis.judged = log_to_judge(&diagnosis.views);
    if (diagnosis.judged != NULL) {
        reason_from_logs(&diagnosis);
    }
    if (sightings != NULL && diagnosis.judged != NULL) {
        explain_by_snapshots(&diagnosis, sightings);
    } else if (sightings != NULL) {
        reason_from_snapshots(&diagnosis, sightings);
    }
    diagnosis.open = diagnosis.sightings == NULL ? open_questions(&diagnosis) : 0;
    return diagnosis;
}

void diagnosis_clear(Diagnosis *diagnosis)
{
    g_clear_pointer(&diagnosis->findings, g_array_unref);
    g_clear_pointer(&diagnosis->peak.findings, g_array_unref);
}

const char *diagnosed_name(Diagnosed verdict)
{
    static const char *const NAMES[] = {"none", "undecided", "leak"};
    return NAMES[verdict];
}

const char *leak_kind_name(LeakKind kind)
{
    static const char *const NAMES[] = {
        [LEAK_THUNKS] = "thunks",       [LEAK_DATA] = "data",     [LEAK_STACK] = "stack",
        [LEAK_THREADS] = "threads",     [LEAK_PINNED] = "pinned", [LEAK_FOREIGN] = "foreign",
        [LEAK_HEAP_SIZE] = "heap-size",
    };
    return NAMES[kind];
}
