#include "analysis/bands/rank.h"

#include "profile/names/label_names.h"

#include <string.h>

/* More small growing bands than this would crowd out the bands that make up the heap. */
enum { MAX_SMALL_LEAKS = 3 };

typedef struct {
    const Query *query;
    Breakdown natural; /* BREAKDOWN_UNKNOWN if the bands have no natural order */
} Ordering;

static int compare_names(const Candidate *left, const Candidate *right)
{
    const int order =
        text_compare_natural(band_label(&left->series.name), band_label(&right->series.name));
    return order != 0
               ? order
               : text_compare_natural(band_key(&left->series.name), band_key(&right->series.name));
}

int rank_compare_sizes(const void *left_candidate, const void *right_candidate)
{
    const Candidate *left = left_candidate;
    const Candidate *right = right_candidate;
    const int order = ORDER(right->size, left->size);
    return order != 0 ? order : compare_names(left, right);
}

static size_t biography_stage(const Candidate *candidate)
{
    size_t stage = 0;
    while (BIOGRAPHY_STAGES[stage] != NULL &&
           strcmp(BIOGRAPHY_STAGES[stage], band_key(&candidate->series.name)) != 0) {
        stage++;
    }
    return stage;
}

static int compare_by_sort(const Candidate *left, const Candidate *right, const Ordering *ordering)
{
    const Series *one = &left->series;
    const Series *other = &right->series;
    switch (ordering->query->sort) {
    case SORT_PEAK:
        return ORDER(other->peak, one->peak);
    case SORT_GROWTH:
        return is_growing(one->growth) != is_growing(other->growth)
                   ? ORDER(is_growing(other->growth), is_growing(one->growth))
                   : ORDER(known_rate(other->growth), known_rate(one->growth));
    case SORT_STDDEV:
        return ORDER(other->deviation, one->deviation);
    case SORT_NAME:
        return compare_names(left, right);
    case SORT_DEFAULT:
        if (ordering->natural == BREAKDOWN_ERA) {
            return compare_names(right, left); /* like sediment, the oldest at the bottom */
        }
        return ordering->natural == BREAKDOWN_BIOGRAPHY
                   ? ORDER(biography_stage(left), biography_stage(right))
                   : 0;
    case SORT_SIZE:
    case SORT_CHANGE:
        break;
    }
    return 0;
}

static int compare_for_legend(const void *left_candidate, const void *right_candidate,
                              void *context)
{
    const Candidate *left = left_candidate;
    const Candidate *right = right_candidate;
    const Ordering *ordering = context;
    if (!left->shown || !right->shown) {
        return ORDER(right->shown, left->shown);
    }
    if (left->earlier_place != right->earlier_place) {
        return ORDER(right->earlier_place, left->earlier_place);
    }
    int order = compare_by_sort(left, right, ordering);
    if (order == 0) {
        order = rank_compare_sizes(left, right);
    }
    return ordering->query->reverse ? -order : order;
}

/* A band's priority for a place on the chart, from the highest to the lowest. */
typedef enum { CLAIM_LARGE_LEAK, CLAIM_LARGE, CLAIM_LEAK, CLAIM_SIZE, CLAIM_NONE } Claim;

static Claim claim_by_shape(const Series *series, uint64_t peak)
{
    if (is_growing(series->growth) && (double)series->peak / (double)MAX(peak, 1U) >= 0.03) {
        return CLAIM_LARGE_LEAK;
    }
    if (series->peak > 0 && series->peak * 10 >= peak) {
        return CLAIM_LARGE;
    }
    return is_growing(series->growth) ? CLAIM_LEAK : CLAIM_SIZE;
}

int rank_compare_claims(const Series *left, const Series *right, uint64_t peak)
{
    const int order = ORDER(claim_by_shape(left, peak), claim_by_shape(right, peak));
    return order != 0 ? order : ORDER(right->mean, left->mean);
}

static Claim claim_of(const Candidate *candidate, bool above_trace, const Query *query,
                      const Answer *answer)
{
    Claim claim = CLAIM_SIZE;
    if (query->sort != SORT_CHANGE) {
        claim = claim_by_shape(&candidate->series, answer->peak);
        if (candidate->earlier_place > 0) {
            claim = MIN(claim, CLAIM_LARGE);
        }
    }
    return claim == CLAIM_SIZE && !above_trace ? CLAIM_NONE : claim;
}

/* How many `candidates`, sorted largest first, are left after dropping the smallest ones that
 * together make up less than `percent` of the total. */
static size_t count_above_trace(const GArray *candidates, double percent)
{
    double whole = 0;
    for (guint i = 0; i < candidates->len; i++) {
        whole += g_array_index(candidates, Candidate, i).size;
    }
    size_t count = candidates->len;
    for (double sum = 0; count > 1; count--) {
        sum += g_array_index(candidates, Candidate, count - 1).size;
        if (sum * 100 >= percent * whole) {
            break;
        }
    }
    return count;
}

static size_t choose(GArray *candidates, size_t above_trace, const Query *query,
                     const Answer *answer)
{
    g_autofree Claim *claims = g_new(Claim, candidates->len);
    size_t eligible = 0;
    size_t small_leaks = 0;
    for (guint i = 0; i < candidates->len; i++) {
        claims[i] =
            claim_of(&g_array_index(candidates, Candidate, i), i < above_trace, query, answer);
        if (claims[i] == CLAIM_LEAK && ++small_leaks > MAX_SMALL_LEAKS) {
            claims[i] = i < above_trace ? CLAIM_SIZE : CLAIM_NONE;
        }
        eligible += claims[i] != CLAIM_NONE;
    }
    const bool all_fit =
        query->max_bands == 0 || eligible + (eligible < candidates->len) <= query->max_bands;
    const size_t places = all_fit ? eligible : query->max_bands - 1;
    size_t taken = 0;
    for (Claim round = 0; round < CLAIM_NONE; round++) {
        for (guint i = 0; i < candidates->len && taken < places; i++) {
            g_array_index(candidates, Candidate, i).shown |= claims[i] == round;
            taken += claims[i] == round;
        }
    }
    return taken;
}

size_t rank_candidates(GArray *candidates, const Query *query, Breakdown natural,
                       const Answer *answer)
{
    Ordering ordering = {query, natural};
    g_array_sort(candidates, rank_compare_sizes);
    for (guint i = 0; query->earlier_place != NULL && i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        candidate->earlier_place =
            query->earlier_place(query->earlier_context, &candidate->series.name);
    }
    const size_t above_trace = ordering.natural == BREAKDOWN_BIOGRAPHY
                                   ? candidates->len
                                   : count_above_trace(candidates, query->trace_percent);
    const size_t shown = choose(candidates, above_trace, query, answer);
    g_array_sort_with_data(candidates, compare_for_legend, &ordering);
    return shown;
}
