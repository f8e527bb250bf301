#include "analysis/diagnosis/in_heap.h"

#include "analysis/diagnosis/blame.h"
#include "analysis/diagnosis/tally.h"

/* A finding has at least a tenth of the rise, or of the peak. */
enum { PARTS = 10 };
/* Memory outside the heap must grow by this many bytes, and a pile that is freed again must have
 * had as many. The runtime's own tables and a C library's buffers take less. */
enum { LEAST_OUTSIDE = 256 * 1024, LEAST_PILE = 1 << 20 };
/* So many objects with finalizers can account for memory outside the heap. */
enum { MANY_FINALIZERS = 8 };
/* A chain, a stack or a crowd of threads that is freed again is a fault from this count on. A lazy
 * sort or search keeps shorter ones by design. */
enum { FAULTY_LENGTH = 10000 };
/* The fewest snapshots that can show growth, and the fewest bytes that can be a finding. */
enum { FEWEST_SNAPSHOTS = 5, LEAST_FINDING = 1024 };

static Finding *finding_in(GArray *findings, size_t index)
{
    return &g_array_index(findings, Finding, index);
}

static int compare_findings(const void *left, const void *right)
{
    return ORDER(((const Finding *)right)->bytes, ((const Finding *)left)->bytes);
}

/* Piles of one cause, maker and holder are one fault, as are the several frames of a recursion. */
static bool belongs_to(const Finding *part, const Finding *whole)
{
    const bool same_names =
        g_strcmp0(part->made_by.binding.name, whole->made_by.binding.name) == 0 &&
        g_strcmp0(part->held_by.binding.name, whole->held_by.binding.name) == 0;
    const Holder *pile = part->structure.pile;
    const bool are_siblings =
        part->structure.above == whole->structure.above ||
        (row_is_chain(pile) && g_str_equal(pile->label, whole->structure.pile->label));
    return part->cause == whole->cause &&
           ((same_names && (are_siblings || whole->made_by.ground != GROUND_NONE ||
                            whole->held_by.ground != GROUND_NONE)) ||
            (are_siblings && pile->kind == HOLDER_FRAME));
}

static void merge_findings(GArray *findings)
{
    g_array_sort(findings, compare_findings);
    for (guint part = findings->len; part-- > 0;) {
        for (guint whole = 0; whole < part; whole++) {
            if (belongs_to(finding_in(findings, part), finding_in(findings, whole))) {
                finding_in(findings, whole)->bytes += finding_in(findings, part)->bytes;
                finding_in(findings, whole)->share += finding_in(findings, part)->share;
                g_array_remove_index(findings, part);
                break;
            }
        }
    }
    g_array_sort(findings, compare_findings);
}

/* The piles of `tree`, with their shares of it. Their bytes are their weights in `sizes`, a tree of
 * the same rows. Smaller piles are looked for too, since several can add up to one finding. */
static GArray *findings_of(const Sightings *sightings, const WeightedTree *tree,
                           const WeightedTree *sizes)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_autoptr(GArray) piles = piles_in(tree, MAX(tree->inherited[0] / PARTS / 3, 1U));
    for (guint i = 0; i < piles->len; i++) {
        const Pile pile = g_array_index(piles, Pile, i);
        Finding finding = blame_pile(sightings, tree, pile);
        finding.share = (double)pile.weight / (double)tree->inherited[0];
        finding.bytes = (uint64_t)((double)sizes->inherited[pile.row] * (double)pile.weight /
                                   (double)tree->inherited[pile.row]);
        g_array_append_val(findings, finding);
    }
    merge_findings(findings);
    for (guint i = findings->len; i-- > 0;) {
        if (finding_in(findings, i)->share * PARTS < 1 ||
            finding_in(findings, i)->bytes < LEAST_FINDING) {
            g_array_remove_index(findings, i);
        }
    }
    return findings;
}

static GArray *findings_at(const Sightings *sightings, size_t snapshot)
{
    const Holders *holders = sighting_at(sightings, snapshot)->holders;
    g_auto(WeightedTree) tree =
        weighted_tree_of(holders, sightings_weigh(sightings, holders), false);
    return findings_of(sightings, &tree, &tree);
}

/* What has grown in the second half of the way to `top`, so that a table which was built at the
 * start, or a cache that has filled, is not among the findings. */
static GArray *findings_grown(const Tally *tally, size_t top)
{
    const Holders *holders = sighting_at(tally->sightings, top)->holders;
    const size_t middle = course_snapshot_at(&tally->course, 0.5, top);
    g_auto(WeightedTree) lately = weighted_tree_of(holders, tally_gains(tally, middle, top), true);
    g_auto(WeightedTree) in_all = weighted_tree_of(holders, tally_gains(tally, 0, top), true);
    return findings_of(tally->sightings, &lately, &in_all);
}

/* A chain of thunks is at its largest while it is being forced, but by then it has lost its holder.
 */
static bool is_being_forced(const Tally *tally, size_t snapshot)
{
    const Holders *holders = sighting_at(tally->sightings, snapshot)->holders;
    uint64_t bytes = 0;
    for (size_t i = 0; i < holders->rows->len; i++) {
        bytes += holder_at(holders, i)->updates ? holder_at(holders, i)->own : 0;
    }
    return bytes >= tally->totals[snapshot] / 50;
}

/* The fullest snapshot from `from` on, or one shortly before it in which no chain is being forced.
 */
static size_t clearest_snapshot(const Tally *tally, size_t from)
{
    const size_t top =
        from + values_highest_index(tally->totals + from, tally->course.count - from);
    for (size_t i = top; i > 0 && tally->totals[i] >= tally->totals[top] / 4; i--) {
        if (!is_being_forced(tally, i)) {
            return i;
        }
    }
    return top;
}

/* Chains, stacks and threads are not meant to pile up even for a while, so one that takes half the
 * heap is a leak although it is freed. That is not so if it comes and goes with each batch of work,
 * or belongs to the run's start.
 */
static bool piles_up_once(const Tally *tally, size_t top, const GArray *findings)
{
    uint64_t bytes = 0;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        const Holder *pile = finding->structure.pile;
        const bool is_fault =
            (row_is_chain(pile) || pile->kind == HOLDER_FRAME || pile->kind == HOLDER_THREAD) &&
            pile->count >= FAULTY_LENGTH;
        bytes += is_fault ? finding->bytes : 0;
    }
    return bytes >= MAX(tally->totals[top] / 2, (uint64_t)LEAST_PILE) &&
           course_humps(&tally->course, tally->totals) == 1 && tally->course.work[top] >= 0.2 &&
           (tally->course.count >= FEWEST_SNAPSHOTS || !is_being_forced(tally, top));
}

static void append_and_free(GArray *findings, GArray *more)
{
    g_array_append_vals(findings, more->data, more->len);
    g_array_unref(more);
}

/* A few snapshots cannot clear a program. They do show a leak if the heap is clearly larger in each
 * of the later ones than in the one before. */
static Trend trend_of_live_data(const Tally *tally)
{
    const size_t count = tally->course.count;
    if (count >= GROWTH_MIN_CENSUSES) {
        return tally_trend(tally);
    }
    bool climbs = count >= FEWEST_SNAPSHOTS;
    for (size_t i = count / 2; climbs && i < count; i++) {
        climbs = tally->totals[i] > tally->totals[i - 1] + tally->totals[i - 1] / 50;
    }
    return climbs && tally_trend(tally) == TREND_GROWING ? TREND_GROWING : TREND_UNDECIDED;
}

static Trend find_live_leaks(const Tally *tally, GArray *findings)
{
    const Sightings *sightings = tally->sightings;
    const size_t last = tally->course.count - 1;
    const Trend trend = trend_of_live_data(tally);
    if (trend == TREND_GROWING) {
        const size_t top = clearest_snapshot(tally, course_snapshot_at(&tally->course, 0.75, last));
        append_and_free(findings, findings_grown(tally, top));
        const uint64_t rise = tally->totals[top] - MIN(tally->totals[0], tally->totals[top]);
        if (findings->len == 0 && rise >= LEAST_FINDING) {
            g_array_append_vals(findings, &(Finding){LEAK_DATA, rise, sightings->log, .share = 1},
                                1);
        }
        return findings->len > 0 ? trend : TREND_UNDECIDED;
    }
    const size_t top = clearest_snapshot(tally, 0);
    g_autoptr(GArray) piled = findings_at(sightings, top);
    if (piles_up_once(tally, top, piled)) {
        append_and_free(findings, findings_grown(tally, top));
    }
    return trend;
}

/* What memory outside the heap has gained, if it keeps growing; else 0. */
static uint64_t gain_outside(const Tally *tally, size_t *top)
{
    const size_t count = tally->course.count;
    g_autofree uint64_t *outside = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        outside[i] = sighting_at(tally->sightings, i)->outside;
    }
    *top = values_highest_index(outside, count);
    const uint64_t lately = outside[*top] - outside[course_snapshot_at(&tally->course, 0.5, *top)];
    return count >= GROWTH_MIN_CENSUSES && lately >= LEAST_OUTSIDE / 2 &&
                   course_trend(&tally->course, outside, outside) == TREND_GROWING
               ? outside[*top] - outside[0]
               : 0;
}

static uint64_t most_late_finalizers(const Sightings *sightings)
{
    uint64_t most = 0;
    for (guint i = 0; i < sightings->all->len; i++) {
        most = MAX(most, sighting_at(sightings, i)->holders->late_finalizers);
    }
    return most;
}

/* Memory outside the heap is charged to the pile that keeps objects with finalizers, or else to
 * dead objects that wait for theirs. The runtime's tables grow with a large heap, so otherwise it
 * must be a good part of all the growth. Any server has some buffers that wait for finalizers, so
 * those must be large beside the heap. */
static void find_outside(const Tally *tally, GArray *findings)
{
    size_t top = 0;
    const uint64_t bytes = gain_outside(tally, &top);
    uint64_t live = 0;
    for (guint i = 0; bytes > 0 && i < findings->len; i++) {
        Finding *finding = finding_in(findings, i);
        live += finding->bytes;
        if (finding->structure.finalized >= MANY_FINALIZERS && bytes > finding->bytes / 2) {
            finding->structure.outside = bytes;
            finding->bytes += bytes;
            return;
        }
    }
    const uint64_t waiting = most_late_finalizers(tally->sightings);
    const Cause cause = waiting >= MANY_FINALIZERS ? CAUSE_LATE_FINALIZERS : CAUSE_MALLOC;
    const uint64_t beside =
        cause == CAUSE_MALLOC ? live : MAX(live, sighting_at(tally->sightings, top)->heap_resident);
    if (bytes > beside / 2 && (tally->sightings->include.patterns == NULL || findings->len > 0)) {
        const Finding finding = {LEAK_FOREIGN, bytes, tally->sightings->log, .cause = cause,
                                 .structure = {.finalized = waiting, .outside = bytes}};
        g_array_append_val(findings, finding);
    }
}

/* Where there is memory outside the heap among the findings, their shares are of all their bytes.
 */
static void share_out(GArray *findings)
{
    uint64_t all = 0, outside = 0;
    for (guint i = 0; i < findings->len; i++) {
        all += finding_in(findings, i)->bytes;
        outside += finding_in(findings, i)->structure.outside;
    }
    for (guint i = 0; outside > 0 && i < findings->len; i++) {
        finding_in(findings, i)->share = (double)finding_in(findings, i)->bytes / (double)all;
    }
    g_array_sort(findings, compare_findings);
    while (findings->len > 1 && finding_in(findings, findings->len - 1)->share * PARTS < 1) {
        g_array_set_size(findings, findings->len - 1);
    }
}

Trend leaks_in_heap(const Sightings *sightings, GArray *findings)
{
    g_auto(Tally) tally = tally_of(sightings);
    const Trend trend = find_live_leaks(&tally, findings);
    find_outside(&tally, findings);
    share_out(findings);
    return trend;
}

GArray *growth_in_heap(const Sightings *sightings)
{
    g_auto(Tally) tally = tally_of(sightings);
    return findings_grown(&tally, clearest_snapshot(&tally, 0));
}

static const Sighting *largest_of(const Sightings *sightings)
{
    const Sighting *largest = sighting_at(sightings, 0);
    for (guint i = 1; i < sightings->all->len; i++) {
        const Sighting *each = sighting_at(sightings, i);
        if (each->holders->live + each->outside >= largest->holders->live + largest->outside) {
            largest = each;
        }
    }
    return largest;
}

Peak peak_in_heap(const Sightings *sightings)
{
    g_auto(Tally) tally = tally_of(sightings);
    const Sighting *top =
        sighting_at(sightings, values_highest_index(tally.totals, tally.course.count));
    const size_t clearest = clearest_snapshot(&tally, 0);
    const Peak peak = {top->holders->live, top->seconds, findings_at(sightings, clearest),
                       largest_of(sightings)};
    uint64_t whole = sighting_at(sightings, clearest)->holders->live;
    const uint64_t waiting = peak.largest->holders->late_finalizers,
                   outside = peak.largest->outside;
    if (waiting >= MANY_FINALIZERS && outside > peak.largest->heap_resident) {
        g_array_prepend_vals(peak.findings,
                             &(Finding){LEAK_FOREIGN, outside, sightings->log,
                                        .cause = CAUSE_LATE_FINALIZERS,
                                        .structure = {.finalized = waiting, .outside = outside}},
                             1);
        whole += outside;
    }
    for (guint i = peak.findings->len; i-- > 0;) {
        Finding *part = finding_in(peak.findings, i);
        part->share = (double)part->bytes / (double)whole;
        if (part->share * PARTS < 1) {
            g_array_remove_index(peak.findings, i);
        }
    }
    return peak;
}
