#include "analysis/leak/growth.h"

#include <math.h>

#define MIN(one, other) ((one) < (other) ? (one) : (other))
#define MAX(one, other) ((one) > (other) ? (one) : (other))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* A span is cut into stretches, and the floor must step up from each to the next. Five floors of
 * pure noise are in rising order once in 120 times, and evenly so far more rarely. */
enum { STRETCHES = 5, HINT_STRETCHES = 4, MIN_STEPS = 4, MIN_DISTINCT_TIMES = 8 };

/* The spans that are tried, as shares of the run. Each reaches to its end. */
static const double SPANS[] = {0.93, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.28, 0.22, 0.17};
static const double HINT_SPANS[] = {0.93, 0.75, 0.55, 0.35, 0.2, 0.12};
static const double TOOTHED_SPANS[] = {0.93, 0.8};
static const double LONG_SPAN = 0.6;  /* a shorter one must stand out from what came before */
static const double SHORT_SPAN = 0.3; /* a shorter one must not be the tail of a faster rise */

/* Shares of the run. */
static const double EXIT_SHARE = 0.07;
static const double START_SHARE = 0.25;
static const double HARMLESS_PAUSE = 0.1;

/* A rise matters from this many bytes and this share of the heap, or else from the larger share. */
static const double MIN_RISE_BYTES = 8192;
static const double MIN_RISE_SHARE = 0.001;
static const double SMALL_RISE_BYTES = 512;
static const double LARGE_RISE_SHARE = 0.25;
static const double MIN_LATE_SHARE = 0.01;
static const double MIN_HINT_SHARE = 0.1;

/* Shares of the rise. */
static const double MIN_STEP = 0.07;
static const double LEVEL = 0.04;
static const double SMOOTH = 0.3; /* a band that never gives back more than this */
static const double MAX_SWING = 5;

/* The slope of a band that is growing falls by less than a factor of e to this over the run. */
static const double MAX_DECAY = 1.5;
static const double MAX_HINT_DECAY = 2.8;

/* A line through a saw-tooth counts if the band crosses it this often, and its slope is this many
 * standard errors. */
static const double MIN_CROSSINGS = 8;
static const double MIN_ERRORS = 3.8;

/* A band rose and fell if it held this share of the heap's peak, and lost this share of that. */
static const double MIN_HUMP = 0.25;
static const double MIN_FALL = 0.75;

typedef struct {
    const GrowthPlan *plan;
    const Envelope *band, *heap;
    size_t end; /* the buckets from here on are the program exiting */
    double mean_heap;
} Shape;

/* The floors of the stretches of one span. */
typedef struct {
    size_t start, count;
    double share; /* of the run */
    double floor[STRETCHES];
    size_t place[STRETCHES]; /* the bucket of each */
    double rise, swing;      /* the swing is the most that the band gave back */
} Span;

/* These two give the first such place from `from` up to `to`. */
static size_t lowest_place(const double *values, size_t from, size_t to)
{
    size_t place = from;
    for (size_t i = from; i < to; i++) {
        place = values[i] < values[place] ? i : place;
    }
    return place;
}

static size_t highest_place(const double *values, size_t from, size_t to)
{
    size_t place = from;
    for (size_t i = from; i < to; i++) {
        place = values[i] > values[place] ? i : place;
    }
    return place;
}

static double lowest(const double *values, size_t from, size_t to)
{
    return values[lowest_place(values, from, to)];
}

static double highest(const double *values, size_t from, size_t to)
{
    return values[highest_place(values, from, to)];
}

/* The largest fall from one bucket to a later one. */
static double given_back(const Envelope *band, size_t from, size_t to)
{
    double most = 0;
    double high = 0;
    for (size_t i = from; i < to; i++) {
        most = fmax(most, high - band->floor[i]);
        high = fmax(high, band->ceiling[i]);
    }
    return most;
}

static size_t buckets_in(const Shape *shape, double share)
{
    return (size_t)lround(share * (double)shape->end);
}

/* A drop at the very end is the program exiting, and is no evidence either way. */
static size_t end_before_exit(const GrowthPlan *plan, const Envelope *band)
{
    const size_t exiting = MAX(2U, (size_t)lround(EXIT_SHARE * (double)plan->buckets));
    size_t last = plan->buckets - 1 - exiting;
    for (size_t i = last; i < plan->buckets; i++) {
        last = band->floor[i] >= band->floor[last] ? i : last;
    }
    return last + 1;
}

/* Its count is 0 if there are not enough buckets. */
static Span span_of(const Shape *shape, double share, size_t stretches)
{
    const size_t length = buckets_in(shape, share);
    Span span = {shape->end - length, length >= stretches ? stretches : 0, .share = share};
    for (size_t i = 0; i < span.count; i++) {
        span.place[i] = lowest_place(shape->band->floor, span.start + length * i / stretches,
                                     span.start + length * (i + 1) / stretches);
        span.floor[i] = shape->band->floor[span.place[i]];
        span.rise = span.floor[i] - span.floor[0];
    }
    span.swing = given_back(shape->band, span.start, shape->end);
    return span;
}

static bool matters(const Shape *shape, const Span *span)
{
    const double rise = span->rise;
    return (rise >= MIN_RISE_BYTES && rise >= MIN_RISE_SHARE * shape->mean_heap) ||
           (rise >= SMALL_RISE_BYTES && rise >= LARGE_RISE_SHARE * shape->mean_heap &&
            span->swing < SMOOTH * rise);
}

static bool climbs(const Span *span)
{
    bool climbing = span->rise > 0;
    for (size_t i = 1; i < span->count; i++) {
        climbing &= span->floor[i] - span->floor[i - 1] >= MIN_STEP * span->rise;
    }
    return climbing;
}

static double slope(const Span *span, size_t from, size_t to)
{
    return (span->floor[to] - span->floor[from]) / (double)(span->place[to] - span->place[from]);
}

static bool follows_faster_rise(const Shape *shape, const Span *span)
{
    const size_t length = span->place[span->count - 1] - span->place[0];
    const size_t before = span->start - MIN(span->start, length);
    return span->floor[0] - lowest(shape->band->floor, before, span->start + 1) > 1.1 * span->rise;
}

/* Compares the slopes of the span's two halves, which are 0.4 of it apart. The decay is over the
 * whole run, or over the span if the rise begins with that. */
static bool flattens(const Shape *shape, const Span *span, double max_decay)
{
    const size_t last = span->count - 1;
    const double share = follows_faster_rise(shape, span) ? span->share : 1;
    return slope(span, span->count / 2, last) <
           exp(-max_decay * 0.4 * share) * slope(span, 0, last / 2);
}

/* Whether a curve that never falls ends level for longer than it has paused before. */
static bool ends_level(const Shape *shape, const Span *span, const double *curve, double tolerance)
{
    size_t pause = 0;
    size_t longest = 0;
    for (size_t i = span->start, from = i; i < shape->end; i++) {
        while (curve[i] - curve[from] > LEVEL * span->rise) {
            from++;
        }
        longest = i - from <= pause ? MAX(longest, pause) : longest;
        pause = i - from;
    }
    return (double)pause >
           tolerance * fmax(HARMLESS_PAUSE * (double)shape->end, 1.4 * (double)(longest + 1));
}

/* What the band never goes below again shows this, and so does its highest value so far. */
static bool has_stopped(const Shape *shape, const Span *span, double tolerance)
{
    double kept[GROWTH_BUCKETS];
    double reached[GROWTH_BUCKETS];
    for (size_t i = span->start; i < shape->end; i++) {
        kept[i] = lowest(shape->band->floor, i, shape->end);
        reached[i] = highest(shape->band->ceiling, span->start, i + 1);
    }
    return ends_level(shape, span, kept, tolerance) ||
           (span->swing < SMOOTH * span->rise && ends_level(shape, span, reached, tolerance));
}

/* Under a saw-tooth or noise, floors can line up by luck; the ceiling must then rise too. */
static bool outgrows_noise(const Shape *shape, const Span *span)
{
    const double *ceiling = shape->band->ceiling;
    const size_t part = (shape->end - span->start) * 2 / 5;
    const double ceiling_rise = highest(ceiling, shape->end - part, shape->end) -
                                highest(ceiling, span->start, span->start + part);
    return span->swing < SMOOTH * span->rise ||
           (span->swing < MAX_SWING * span->rise && ceiling_rise >= 0.2 * span->rise);
}

/* A short span may be one tooth of a saw, or the last of several phases. */
static bool is_new(const Shape *shape, const Span *span)
{
    const size_t settled = MIN(buckets_in(shape, START_SHARE), span->start / 2);
    const double *heap = shape->heap->ceiling;
    const bool teeth_are_shorter =
        span->swing >= 0.6 * given_back(shape->band, settled, span->start + 1) &&
        span->swing < 2 * span->rise && span->share > SHORT_SPAN;
    return span->rise >= MIN_LATE_SHARE * shape->mean_heap &&
           (teeth_are_shorter ||
            given_back(shape->band, settled, span->place[1]) < 0.5 * span->rise) &&
           highest(heap, span->place[span->count / 2], shape->end) >
               highest(heap, settled, span->start + 1) + 0.25 * span->rise;
}

static bool shows_leak(const Shape *shape, const Span *span)
{
    return matters(shape, span) && climbs(span) && !flattens(shape, span, MAX_DECAY) &&
           outgrows_noise(shape, span) && !has_stopped(shape, span, 1) &&
           (span->share >= LONG_SPAN || is_new(shape, span));
}

/* With few censuses to a tooth, no floor is a true trough. Many short teeth average out, though. */
static bool rises_through_teeth(const Shape *shape, const Span *thirds)
{
    if (thirds->swing < SMOOTH * thirds->rise || !matters(shape, thirds) || !climbs(thirds) ||
        !outgrows_noise(shape, thirds)) {
        return false;
    }
    const size_t length = shape->end - thirds->start;
    const Fit whole = fit_line(shape->band, thirds->start, shape->end);
    const Fit early = fit_line(shape->band, thirds->start, thirds->start + length / 2);
    const Fit late = fit_line(shape->band, thirds->start + length / 2, shape->end);
    return (double)whole.crossings >= MIN_CROSSINGS && whole.slope >= MIN_ERRORS * whole.error &&
           late.slope >= 0.65 * whole.slope && early.slope >= 0.2 * whole.slope &&
           !has_stopped(shape, thirds, 1.5);
}

/* Steps that come at uneven times can leave a stretch without one. */
static bool keeps_stepping(const Shape *shape, const Span *thirds, size_t least_steps)
{
    const double *floor = shape->band->floor;
    const double rise = floor[shape->end - 1] - floor[thirds->start];
    size_t steps = 0;
    size_t last_step = 0;
    for (size_t i = thirds->start + 2; i < shape->end; i++) {
        if (floor[i] - floor[i - 1] >= LEVEL * rise &&
            floor[i - 1] - floor[i - 2] < LEVEL * rise / 8) {
            steps++;
            last_step = i;
        }
    }
    return steps >= least_steps && last_step >= buckets_in(shape, 0.8) && matters(shape, thirds) &&
           thirds->swing < 2 * LEVEL * rise &&
           floor[shape->end - 1] - floor[(thirds->start + shape->end) / 2] >= 0.25 * rise;
}

/* Fewer steps, a later start or a slope that falls: a longer run would tell. */
static bool hints_at_leak(const Shape *shape, const Span *span)
{
    return matters(shape, span) && span->rise >= MIN_HINT_SHARE * shape->mean_heap &&
           climbs(span) && !flattens(shape, span, MAX_HINT_DECAY) && span->swing < 2 * span->rise &&
           !has_stopped(shape, span, 1.5) &&
           (span->share >= LONG_SPAN ||
            given_back(shape->band, MIN(buckets_in(shape, START_SHARE), span->start / 2),
                       span->place[1]) < span->rise);
}

/* One hump that took a while to build, and is gone by the end. */
static bool rose_and_fell(const Shape *shape)
{
    const Envelope *band = shape->band;
    const size_t count = shape->plan->buckets;
    const size_t top = highest_place(band->ceiling, 0, count);
    const double peak = band->ceiling[top];
    size_t building = 0;
    for (size_t i = 0; i < top; i++) {
        building += band->floor[i] > 0.1 * peak && band->floor[i] < 0.9 * peak;
    }
    return top + 1 < count && peak >= MIN_RISE_BYTES &&
           peak >= MIN_HUMP * highest(shape->heap->ceiling, 0, count) &&
           building >= MAX(2U, count / 8) && given_back(band, 0, top) < SMOOTH * peak &&
           band->floor[shape->end - 1] < 0.85 * peak &&
           band->floor[count - 1] <= (1 - MIN_FALL) * peak &&
           highest(band->ceiling, lowest_place(band->floor, top + 1, count), count) <= 0.5 * peak;
}

/* After a faster rise, a curve that flattens can look straight over one span by chance. Then two
 * must agree, and neither be short. Its count is 0 if no span shows a leak. */
static Span leaking_span(const Shape *shape)
{
    bool agreed = false;
    for (size_t i = 0; i < LENGTH(SPANS); i++) {
        const Span span = span_of(shape, SPANS[i], STRETCHES);
        if (!shows_leak(shape, &span)) {
            continue;
        }
        if (!follows_faster_rise(shape, &span) || (agreed && span.share >= SHORT_SPAN)) {
            return span;
        }
        agreed = true;
    }
    for (size_t i = 0; i < LENGTH(TOOTHED_SPANS); i++) {
        const Span thirds = span_of(shape, TOOTHED_SPANS[i], 3);
        if (rises_through_teeth(shape, &thirds) || keeps_stepping(shape, &thirds, MIN_STEPS)) {
            return thirds;
        }
    }
    return (Span){0};
}

/* The first of many stretches is left out, since the rise may have begun within it. */
static double rate_over(const GrowthPlan *plan, const Span *span)
{
    const size_t from = span->count > 3 ? 1 : 0;
    const size_t first = growth_first_census(plan, span->place[from]);
    const size_t last = growth_first_census(plan, span->place[span->count - 1]);
    size_t distinct = 0;
    for (size_t i = first; i < last && distinct < MIN_DISTINCT_TIMES; i++) {
        distinct += plan->times[i + 1] > plan->times[i];
    }
    return distinct >= MIN((size_t)MIN_DISTINCT_TIMES, last - first)
               ? (span->floor[span->count - 1] - span->floor[from]) /
                     (plan->times[last] - plan->times[first])
               : (double)NAN;
}

Growth growth_judge(const GrowthPlan *plan, const Envelope *band, const Envelope *heap)
{
    Shape shape = {plan, band, heap, end_before_exit(plan, band), 0};
    for (size_t i = 0; i < plan->buckets; i++) {
        shape.mean_heap += (heap->floor[i] + heap->ceiling[i]) / (double)(2 * plan->buckets);
    }
    const bool large = highest(band->ceiling, 0, plan->buckets) >=
                       fmax(SMALL_RISE_BYTES, MIN_RISE_SHARE * shape.mean_heap);
    const Span leak = large ? leaking_span(&shape) : (Span){0};
    if (leak.count > 0) {
        return (Growth){TREND_GROWING, rate_over(plan, &leak)};
    }
    for (size_t i = 0; large && i < LENGTH(HINT_SPANS); i++) {
        const Span span = span_of(&shape, HINT_SPANS[i], HINT_STRETCHES);
        if (hints_at_leak(&shape, &span)) {
            return (Growth){TREND_UNDECIDED, rate_over(plan, &span)};
        }
    }
    const Span thirds = span_of(&shape, SPANS[0], 3);
    if (large && thirds.rise >= MIN_HINT_SHARE * shape.mean_heap &&
        keeps_stepping(&shape, &thirds, MIN_STEPS - 1)) {
        return (Growth){TREND_UNDECIDED, rate_over(plan, &thirds)};
    }
    const Span later = span_of(&shape, 0.75, STRETCHES);
    return (Growth){rose_and_fell(&shape) ? TREND_ROSE_AND_FELL : TREND_STEADY,
                    rate_over(plan, &later)};
}

Growth growth_of_remainder(Growth own, Trend worst)
{
    return (Growth){is_growing(own) && worst == TREND_GROWING ? TREND_GROWING : TREND_STEADY,
                    own.rate};
}

const char *trend_name(Trend trend)
{
    static const char *const NAMES[] = {"steady", "rose-and-fell", "undecided", "growing"};
    return NAMES[trend];
}

double known_rate(Growth growth)
{
    return isnan(growth.rate) ? 0 : growth.rate;
}
