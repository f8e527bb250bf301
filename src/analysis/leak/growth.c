#include "analysis/leak/growth.h"

#include "analysis/leak/line.h"

#include <math.h>

/* Each constant has a test in test_growth.c that fails if it changes. Those down to LONGEST_PAUSE
 * are shares of the run. */

/* A rise is looked for from these points: after the start, after the warm-up, and twice later. */
#define STARTED 0.05
#define WARM 0.4
static const double STARTS[] = {STARTED, WARM, 0.6, 0.75};
/* What a program does in its last tenth, such as freeing or idling, is its way of ending. */
static const double ENDING = 0.1;
/* The longest saw-tooth period that the rule sees through. Eight troughs just suffice for a
 * line. */
static const double TOOTH = 0.125;
/* A band that has been level for so long has stopped, however it rose before. */
static const double LONGEST_PAUSE = 0.25;

/* Thresholds of Line.clarity. A random walk reaches FAINT once in ten runs, and CLEAR in twenty. */
static const double FAINT = 4.5;
static const double CLEAR = 6;

/* Shares of the mean heap. Any rise needs LEAST_SHARE and the plan's `least`. A late rise needs
 * LATE_SHARE, as many small bands belong to a program's last phase. TREND_UNDECIDED needs
 * LARGE_SHARE. */

static const double LEAST_SHARE = 0.001;
static const double LATE_SHARE = 0.01;
static const double LARGE_SHARE = 0.1;
/* Censuses that drift against a saw-tooth show a false rise, of up to this share of one tooth. */
static const double SLIP = 0.4;

/* Limits on p, where the slope falls as age^-p. A square root, such as a growing vocabulary, has p
 * = 0.5 and a logarithm p = 1. A leak has less, as its program slows. Between these limits the run
 * cannot tell. */
static const double SLOWING = 0.4;
static const double FADING = 0.8;

/* Shares of the rise. A step above LARGE_STEP suggests at most three steps, which may be all there
 * will be; one above LONE_STEP, at most two. A change below LEVEL counts as no movement. */
static const double LARGE_STEP = 0.3;
static const double LONE_STEP = 0.45;
static const double LEVEL = 0.04;

/* The fewest buckets in a rise: half of them must still give three points for a line. */
enum { FEWEST_BUCKETS = 5 };

typedef struct {
    const GrowthPlan *plan;
    const Envelope *band, *heap;
    size_t end; /* the buckets from here on are the program ending */
    double mean_heap;
} Shape;

typedef enum { EDGE_FLOOR, EDGE_TROUGHS, EDGE_CRESTS, EDGE_COUNT } Edge;

/* A band's floor from some bucket on, or its troughs or crests. */
typedef struct {
    size_t start, end;
    Edge edge;
    double curve[GROWTH_BUCKETS];
    Line line;
    double height;
    bool late; /* it begins after the warm-up */
} Rise;

static size_t bucket_at(const Shape *shape, double share)
{
    return (size_t)lround(share * (double)shape->end);
}

static double lowest(const double *values, size_t from, size_t to)
{
    double low = values[from];
    for (size_t i = from; i < to; i++) {
        if (values[i] < low) {
            low = values[i];
        }
    }
    return low;
}

static double highest(const double *values, size_t from, size_t to)
{
    double high = values[from];
    for (size_t i = from; i < to; i++) {
        if (values[i] > high) {
            high = values[i];
        }
    }
    return high;
}

static size_t end_before_exit(const GrowthPlan *plan, const Envelope *band)
{
    size_t last = plan->buckets - 1 - (size_t)ceil(ENDING * (double)plan->buckets);
    for (size_t i = last; i < plan->buckets; i++) {
        if (band->floor[i] >= band->floor[last]) {
            last = i;
        }
    }
    return last + 1;
}

/* A trough is the lowest of the tooth ahead, and a crest the highest of the tooth behind, so all
 * three edges of a band that never falls are alike. */
static Rise rise_from(const Shape *shape, size_t start, Edge edge)
{
    const double *floor = shape->band->floor;
    const size_t ahead = edge == EDGE_TROUGHS ? bucket_at(shape, TOOTH) : 0;
    const size_t behind = bucket_at(shape, TOOTH);
    Rise rise = {start, shape->end - ahead, .edge = edge};
    for (size_t i = 0; i < rise.end; i++) {
        rise.curve[i] =
            edge == EDGE_CRESTS
                ? highest(shape->band->ceiling,
                          i > start + behind ? i - behind : (i < start ? i : start), i + 1)
                : lowest(floor, i, i + ahead + 1);
    }
    if (start + FEWEST_BUCKETS <= rise.end) {
        rise.line = line_through(rise.curve, start, rise.end);
        rise.height = fmin(rise.line.slope * (double)(shape->end - start - 1),
                           highest(floor, start, shape->end) - lowest(floor, start, shape->end));
    }
    const size_t soon = bucket_at(shape, STARTS[2]);
    rise.late = start > bucket_at(shape, WARM) ||
                highest(floor, start, soon) - lowest(floor, start, soon) < LEVEL * rise.height;
    return rise;
}

/* Troughs or crests can line up by the luck of the timer. So they count only over most of the run,
 * where there are teeth to see through, and if the band's other side rises too. */
static bool edge_counts(const Rise rises[EDGE_COUNT], Edge edge)
{
    const Rise *troughs = &rises[EDGE_TROUGHS];
    const Rise *crests = &rises[EDGE_CRESTS];
    const double slope = rises[edge].line.slope;
    const double tooth = crests->curve[crests->end - 1] - troughs->curve[troughs->end - 1];
    return edge == EDGE_FLOOR ||
           (!rises[edge].late && tooth > 2 * slope * (double)(crests->end - troughs->end) &&
            slope * (double)(crests->end - crests->start) >= SLIP * tooth &&
            rises[edge == EDGE_CRESTS ? EDGE_FLOOR : EDGE_CRESTS].line.slope >= slope / 2 &&
            rises[EDGE_FLOOR].line.clarity >= FAINT / 2);
}

/* Whether the slope falls faster than age^-power. Any curve is straight over a short stretch, so
 * this looks back to the warm-up at least. Troughs and crests come in steps, so their error is
 * allowed for. */
static bool slows(const Shape *shape, const Rise *rise, double power)
{
    const size_t from = rise->start < bucket_at(shape, WARM) ? rise->start : bucket_at(shape, WARM);
    const size_t middle = (from + rise->end) / 2;
    const double ages = (double)(from + middle + 2) / (double)(middle + rise->end + 1);
    const Line late = line_through(rise->curve, middle, rise->end);
    const double error =
        rise->edge != EDGE_FLOOR && late.clarity > 0 ? late.slope / late.clarity : 0;
    return late.slope + error <
           pow(ages, power) * line_through(rise->curve, from, middle + 1).slope;
}

/* Whether the band ends level for longer than any pause on its way up, or than LONGEST_PAUSE. */
static bool has_stopped(const Shape *shape, const Rise *rise)
{
    const double *floor = shape->band->floor;
    const double little = LEVEL * rise->height;
    size_t end = shape->end;
    while (end < shape->plan->buckets && floor[end] >= floor[shape->end - 1] - little) {
        end++;
    }
    double level[GROWTH_BUCKETS]; /* midway between the past high and the future low; never falls */
    size_t pause = 0;
    size_t longest = 0;
    for (size_t i = rise->start, from = i; i < end; i++) {
        level[i] = (lowest(floor, i, end) + highest(floor, rise->start, i + 1)) / 2;
        if (from > rise->start && pause > longest && level[i] - level[from] > little) {
            longest = pause;
        }
        while (level[i] - level[from] > little) {
            from++;
        }
        pause = i - from;
    }
    return (double)pause >
           fmin(LONGEST_PAUSE * (double)end, fmax(ENDING * (double)end, (double)(longest + 1)));
}

/* The largest lasting jump in the band's floor, as a share of the rise's height. */
static double largest_step(const Shape *shape, const Rise *rise)
{
    const double *floor = shape->band->floor;
    double largest = 0;
    for (size_t i = rise->start + 1; i < shape->end; i++) {
        largest = fmax(largest, lowest(floor, i, shape->end) - highest(floor, rise->start, i));
    }
    return largest / rise->height;
}

/* Whether the rest of the heap gives up most of what the band gains. */
static bool replaces_others(const Shape *shape, const Rise *rise)
{
    const Envelope rest = envelope_without(shape->plan, shape->heap, shape->band);
    const Line fall = line_through(rest.floor, rise->start, shape->end);
    return fall.clarity <= -CLEAR && fall.slope <= -rise->line.slope / 2;
}

/* True unless the rise is late and may be just one saw-tooth or phase. A late rise passes if most
 * of it is above all earlier values, and its second half climbs further. */
static bool is_new_high(const Shape *shape, const Envelope *envelope, const Rise *rise)
{
    const size_t from = bucket_at(shape, WARM / 2);
    const size_t middle = (rise->start + shape->end) / 2;
    const double high = highest(envelope->ceiling, middle, shape->end);
    return !rise->late ||
           (high > highest(envelope->ceiling, from, rise->start + 1) + rise->height / 2 &&
            high > highest(envelope->ceiling, from, middle) + rise->height / 4);
}

static Trend trend_of(const Shape *shape, const Rise *rise)
{
    if (rise->line.clarity < FAINT ||
        rise->height <
            fmax(shape->plan->least, (rise->late ? LATE_SHARE : LEAST_SHARE) * shape->mean_heap) ||
        has_stopped(shape, rise) || replaces_others(shape, rise) ||
        !is_new_high(shape, shape->band, rise) || !is_new_high(shape, shape->heap, rise)) {
        return TREND_STEADY;
    }
    const double step = largest_step(shape, rise);
    if (rise->line.clarity >= CLEAR && step <= LARGE_STEP && !slows(shape, rise, SLOWING)) {
        return TREND_GROWING;
    }
    return rise->height >= LARGE_SHARE * shape->mean_heap && step <= LONE_STEP &&
                   !slows(shape, rise, FADING)
               ? TREND_UNDECIDED
               : TREND_STEADY;
}

/* Whether the band is one hump: much of the heap, built gradually rather than in a step, and nearly
 * gone by the end. */
static bool rose_and_fell(const Shape *shape)
{
    const Envelope *band = shape->band;
    const size_t count = shape->plan->buckets;
    const double peak = highest(band->ceiling, 0, count);
    size_t top = 0;
    while (band->ceiling[top] < peak) {
        top++;
    }
    size_t foot = top - (top > 0); /* the top bucket may hold the fall too */
    while (foot > 0 && band->floor[foot] > LEVEL * peak) {
        foot--;
    }
    return peak >= fmax(shape->plan->least, highest(shape->heap->ceiling, 0, count) / 4) &&
           top + 1 < count && top - foot >= FEWEST_BUCKETS &&
           top - foot >= bucket_at(shape, TOOTH) &&
           line_through(band->floor, foot, top).clarity >= CLEAR &&
           highest(band->ceiling, 0, foot + 1) < peak / 2 && band->floor[count - 1] <= peak / 4;
}

/* The slope per unit of time, without the first quarter of `rise`, in which growth may not have
 * begun. NaN if the censuses have too few distinct times. */
static double rate_of(const Shape *shape, const Rise *rise)
{
    const size_t from = rise->start + (rise->end - rise->start) / 4;
    double times[GROWTH_BUCKETS];
    size_t distinct = 0;
    for (size_t i = from; i < rise->end; i++) {
        times[i] = shape->plan->times[growth_first_census(shape->plan, i)];
        distinct += i == from || times[i] > times[i - 1];
    }
    return distinct + 1 >= FEWEST_BUCKETS ? line_through(rise->curve, from, rise->end).slope /
                                                line_through(times, from, rise->end).slope
                                          : (double)NAN;
}

/* Of the rises with the worst trend, the clearest gives the rate. */
Growth growth_judge(const GrowthPlan *plan, const Envelope *band, const Envelope *heap)
{
    Shape shape = {plan, band, heap, end_before_exit(plan, band), 0};
    for (size_t i = 0; i < plan->buckets; i++) {
        shape.mean_heap += heap->floor[i] / (double)plan->buckets;
    }
    Rise best = rise_from(&shape, bucket_at(&shape, STARTED), EDGE_FLOOR);
    Trend worst = TREND_STEADY;
    const bool large = highest(band->ceiling, 0, plan->buckets) >=
                       fmax(plan->least, LEAST_SHARE * shape.mean_heap);
    for (size_t i = 0; large && i < sizeof STARTS / sizeof *STARTS; i++) {
        const size_t start = bucket_at(&shape, STARTS[i]);
        const Rise rises[] = {rise_from(&shape, start, EDGE_FLOOR),
                              rise_from(&shape, start, EDGE_TROUGHS),
                              rise_from(&shape, start, EDGE_CRESTS)};
        for (const Rise *rise = rises; rise < rises + EDGE_COUNT; rise++) {
            const Trend trend =
                edge_counts(rises, rise->edge) ? trend_of(&shape, rise) : TREND_STEADY;
            if (trend > worst || (trend == worst && trend != TREND_STEADY &&
                                  rise->line.clarity > best.line.clarity)) {
                worst = trend;
                best = *rise;
            }
        }
    }
    return (Growth){large && worst == TREND_STEADY && rose_and_fell(&shape) ? TREND_ROSE_AND_FELL
                                                                            : worst,
                    rate_of(&shape, &best)};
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
