/* The collector's pauses, by generation, and the waits for them to start. */
#include "analysis/advice/stalls.h"
#include "kinds/fields.h"
#include "kinds/tables.h"
#include "profile/rts.h"

#include <math.h>

enum { QUANTILES = 3 };
static const double SHARES[QUANTILES] = {0.5, 0.9, 0.99};
static const char *const QUANTILE_NAMES[QUANTILES] = {"p50", "p90", "p99"};

/* Times are in nanoseconds. */
typedef struct {
    uint64_t collections, copied;
    double total, census, longest, quantiles[QUANTILES];
    Nanos end; /* of its last pause, on the wall clock */
} Generation;

typedef struct {
    Generation generations[MOST_GENERATIONS];
    Generation waits; /* each counts as one collection */
    size_t count;     /* of generations; the bands list them from oldest to youngest */
    double seconds;   /* of the window, less the censuses, and on to the end of its last pause */
} GcFacts;

typedef struct {
    Nanos time, length;
    size_t generation; /* or WAITING */
} Stem;

enum { WAITING = MOST_GENERATIONS };

/* Waits have a band, the first, only if one takes a millisecond and a tenth of the longest pause.
 */
static bool shows_waits(const GcFacts *facts)
{
    double least = 1e6;
    for (size_t i = 0; i < facts->count; i++) {
        least = fmax(least, facts->generations[i].longest / 10);
    }
    return facts->waits.longest >= least;
}

static int compare_lengths(const void *left, const void *right)
{
    return ORDER(*(const Nanos *)left, *(const Nanos *)right);
}

/* Returns how much of the pause that began at `start` was spent on a census. */
static Nanos census_within(const Clock *program, Nanos start, Nanos length)
{
    const double own = clock_reading(program, start + length) - clock_reading(program, start);
    return length - MIN(length, (Nanos)llround(own * NANOS_PER_SECOND));
}

static Generation measure_generation(const Timeline *timeline, const Clock *program, size_t number,
                                     GArray *stems)
{
    const Profile *profile = timeline->profile;
    const GArray *groups =
        number == WAITING ? profile->waits.groups : profile->pauses[number].groups;
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(Nanos));
    Generation generation = {0};
    for (guint i = 0; groups != NULL && i < groups->len; i++) {
        const PauseGroup *group = &g_array_index(groups, PauseGroup, i);
        if (!timeline_holds(timeline, clock_reading(timeline->clock, group->time))) {
            continue;
        }
        const Nanos census = census_within(program, group->time, group->longest);
        const Stem stem = {group->time, MAX(group->longest - census, 1U), number};
        g_array_append_val(stems, stem);
        g_array_append_vals(lengths, group->count == 1 ? &stem.length : &group->first, 1);
        generation.collections += group->count;
        generation.copied += group->copied;
        generation.total += (double)(group->total - census);
        generation.census += (double)census;
        generation.end = MAX(generation.end, group->time + group->longest);
        generation.longest = fmax(generation.longest, (double)stem.length);
    }
    g_array_sort(lengths, compare_lengths);
    for (size_t i = 0; lengths->len > 0 && i < QUANTILES; i++) {
        generation.quantiles[i] =
            (double)g_array_index(lengths, Nanos, (size_t)ceil(SHARES[i] * lengths->len) - 1);
    }
    return generation;
}

static void add_band(const GArray *stems, size_t generation, Band name, Answer *answer)
{
    g_autofree double *weights = answer_weights(answer);
    uint64_t *values = g_new(uint64_t, answer->count);
    for (size_t i = 0; i < answer->count; i++) {
        const Stem *stem = &g_array_index(stems, Stem, i);
        values[i] = stem->generation == generation ? stem->length : 0;
    }
    answer_add_band(answer, name, values, weights);
}

static void fill_bands(const Timeline *timeline, const GArray *stems, const GcFacts *facts,
                       Answer *answer)
{
    const Stem *all = &g_array_index(stems, Stem, 0);
    answer_set_count(answer, stems->len);
    for (size_t i = 0; i < answer->count; i++) {
        timeline_set_time(timeline, answer, i, all[i].time);
        answer->totals[i] = all[i].length;
    }
    g_autofree double *weights = answer_weights(answer);
    answer_measure_totals(answer, weights);
    if (shows_waits(facts)) {
        add_band(stems, WAITING,
                 band_named("wait", "wait to start", "until every thread has stopped"), answer);
    }
    for (size_t number = facts->count; number-- > 0;) {
        const char *role = number + 1 == facts->count && number > 0 ? "major: the whole heap"
                                                                    : "minor: young data";
        add_band(stems, number,
                 band_named(text_keep_printf(answer->text, "gen%zu", number),
                            text_keep_printf(answer->text, "generation %zu", number), role),
                 answer);
    }
    answer->band_count = answer->bands->len;
}

static Generation sum_of(const GcFacts *facts)
{
    Generation sum = {0};
    for (const Generation *one = facts->generations; one < facts->generations + facts->count;
         one++) {
        sum.collections += one->collections;
        sum.copied += one->copied;
        sum.total += one->total;
        sum.longest = fmax(sum.longest, one->longest);
        sum.end = MAX(sum.end, one->end);
    }
    return sum;
}

static double share_of(const GcFacts *facts, double nanos)
{
    return facts->seconds > 0 ? nanos / NANOS_PER_SECOND / facts->seconds : 0;
}

static Shown show_size(const Answer *answer, uint64_t bytes)
{
    return show_value(&(Notation){.decimal = answer->notation.decimal}, (double)bytes);
}

static char *headline_of(const Answer *answer, const GcFacts *facts)
{
    const Generation sum = sum_of(facts);
    const Remark *idle = &answer->remarks[REMARK_IDLE_GC];
    const bool waits = shows_waits(facts);
    GString *text = g_string_new(show_counted(sum.collections, "pause", "pauses").text);
    if (idle->made) {
        text_join_printf(text, ", ", "%s of them while idle", show_count(idle->size).text);
    }
    if (waits) {
        text_join_printf(text, " · ", "longest wait to start %s",
                         show_value(&answer->notation, facts->waits.longest).text);
    }
    text_join_printf(text, " · ", "longest %s%s", waits ? "collection " : "",
                     show_value(&answer->notation, sum.longest).text);
    text_join_printf(
        text, " · ", "%s of the program time%s",
        show_percent(share_of(facts, sum.total + (waits ? facts->waits.total : 0))).text,
        waits ? ", counting the waits" : "");
    text_join_printf(text, " · ", "%s allocated, %s copied",
                     show_size(answer, answer->runtime.allocated).text,
                     show_size(answer, sum.copied).text);
    return g_string_free(text, FALSE);
}

static void name_gc(Answer *answer, const GcFacts *facts)
{
    answer->details = g_memdup2(facts, sizeof *facts);
    answer->free_details = g_free;
    answer->origin.value_unit = NULL;
    answer->notation = (Notation){.durations = true, .decimal = answer->notation.decimal};
    answer->subject = "the collector's pauses";
    answer->headline = text_take(answer->text, headline_of(answer, facts));
}

static bool gc_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    g_autoptr(Clock) program = clock_new(timeline->profile, CLOCK_PROGRAM);
    g_autoptr(GArray) stems = g_array_new(FALSE, FALSE, sizeof(Stem));
    GcFacts facts = {0};
    uint32_t doublings = 0;
    for (size_t i = 0; i < MOST_GENERATIONS; i++) {
        facts.generations[i] = measure_generation(timeline, program, i, stems);
        if (timeline->profile->pauses[i].groups != NULL) {
            facts.count = i + 1;
        }
        doublings = MAX(doublings, timeline->profile->pauses[i].doublings);
    }
    if (stems->len == 0) {
        g_autofree char *why = rts_why_not_logged(&answer->origin, 'g');
        return facts.count > 0 ? error_set(error, ERROR_NO_DATA,
                                           "the window holds no collection; widen --from and --to")
                               : error_set(error, ERROR_NO_DATA, "it holds no collections: %s",
                                           text_or(why, "run for longer, or use a newer GHC"));
    }
    const guint pauses = stems->len;
    facts.waits = measure_generation(timeline, program, WAITING, stems);
    if (!shows_waits(&facts)) {
        g_array_set_size(stems, pauses);
    }
    g_array_sort(stems, compare_by_time);
    fill_bands(timeline, stems, &facts, answer);
    remark_on_stalls(timeline, answer);
    Nanos from = 0;
    Nanos to = 0;
    timeline_wall_window(timeline, &from, &to);
    to = MAX(to, MAX(sum_of(&facts).end, facts.waits.end));
    facts.seconds = clock_reading(program, to) - clock_reading(program, from);
    if (doublings > 0) {
        answer_note(answer, NOTE_PAUSES_GROUPED, show_count(UINT64_C(1) << doublings).text);
    }
    name_gc(answer, &facts);
    return true;
}

/* Reads what put_lengths wrote. */
static Generation stored_lengths(const json_t *lengths)
{
    Generation generation = {.total = round(NANOS_PER_SECOND * member_amount(lengths, "total")),
                             .longest = round(NANOS_PER_SECOND * member_amount(lengths, "max"))};
    for (size_t at = 0; at < QUANTILES; at++) {
        generation.quantiles[at] = NANOS_PER_SECOND * member_amount(lengths, QUANTILE_NAMES[at]);
    }
    return generation;
}

static bool gc_restore(const json_t *root, Answer *answer)
{
    const json_t *list = json_object_get(root, "generations");
    GcFacts facts = {.waits = stored_lengths(json_object_get(root, "waits_s")),
                     .count = MIN(json_array_size(list), (size_t)MOST_GENERATIONS),
                     .seconds = member_amount(root, "elapsed_s")};
    facts.waits.collections = member_count(root, "waits");
    for (size_t i = 0; i < facts.count; i++) {
        const json_t *object = json_array_get(list, i);
        Generation *generation = &facts.generations[i];
        *generation = stored_lengths(json_object_get(object, "pause_s"));
        generation->collections = member_count(object, "collections");
        generation->copied = member_count(object, "copied");
        generation->census = NANOS_PER_SECOND * member_amount(object, "census_s");
    }
    name_gc(answer, &facts);
    return facts.count + shows_waits(&facts) == answer->bands->len;
}

static Shown gc_cell(const Answer *answer, const Series *band, size_t column)
{
    const GcFacts *facts = answer->details;
    const size_t number = answer->bands->len - 1 - (size_t)(band - series_at(answer->bands, 0));
    const Generation *generation =
        number < facts->count ? &facts->generations[number] : &facts->waits;
    const double times[] = {0,
                            generation->quantiles[0],
                            generation->quantiles[1],
                            generation->quantiles[2],
                            generation->longest,
                            generation->total};
    if (column == 0) {
        return show_count(generation->collections);
    }
    if (column < G_N_ELEMENTS(times)) {
        return show_value(&answer->notation, times[column]);
    }
    if (column == G_N_ELEMENTS(times)) {
        return show_percent(share_of(facts, generation->total));
    }
    return number < facts->count ? show_size(answer, generation->copied) : (Shown){""};
}

static void gc_sketch(const Answer *answer, Sketch *sketch)
{
    static const FixedColour COLOURS[] = {{"gen0", 0x3A6BD0, 0}, {"gen1", 0xE8604C, 1},
                                          {"gen2", 0xF2B134, 2}, {"gen3", 0x1C7C8C, 3},
                                          {"gen4", 0x5FA55A, 8}, {"gen5", 0x9C6643, 5},
                                          {"gen6", 0x92C5F5, 6}, {"gen7", 0xC9B6F2, 7},
                                          {"wait", 0x8E5BD2, 4}, {0}};
    sketch_add_remarks(sketch, answer);
    sketch->stems = sketch->wide_legend = true;
    sketch->sequential = false;
    sketch->quantity = "pause";
    sketch->fixed_colours = COLOURS;
}

static void put_lengths(JsonWriter *json, const char *name, const Generation *generation)
{
    put_open(json, name, '{');
    put_number(json, "total", generation->total / NANOS_PER_SECOND, 9);
    for (size_t at = 0; at < QUANTILES; at++) {
        put_number(json, QUANTILE_NAMES[at], generation->quantiles[at] / NANOS_PER_SECOND, 9);
    }
    put_number(json, "max", generation->longest / NANOS_PER_SECOND, 9);
    put_close(json, '}');
}

static void gc_fields(const Answer *answer, JsonWriter *json)
{
    const GcFacts *facts = answer->details;
    const Generation sum = sum_of(facts);
    put_series_fields(answer, "nanoseconds", NULL, json);
    put_count(json, "allocated", answer->runtime.allocated);
    put_count(json, "copied", sum.copied);
    put_number(json, "elapsed_s", facts->seconds, 9);
    put_number(json, "share", share_of(facts, sum.total), 4);
    put_count(json, "waits", facts->waits.collections);
    put_lengths(json, "waits_s", &facts->waits);
    put_remarks(json, answer);
    put_open(json, "generations", '[');
    for (size_t i = 0; i < facts->count; i++) {
        const Generation *generation = &facts->generations[i];
        put_open(json, NULL, '{');
        put_count(json, "generation", i);
        put_count(json, "collections", generation->collections);
        put_count(json, "copied", generation->copied);
        put_number(json, "census_s", generation->census / NANOS_PER_SECOND, 9);
        put_lengths(json, "pause_s", generation);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static const BandColumns COLUMNS = {"generation",
                                    (const char *const[]){"pauses", "median", "p90", "p99",
                                                          "longest", "total", "share", "copied",
                                                          NULL},
                                    6, gc_cell};

const ChartKind GC_CHART = {
    .name = "gc",
    .needs = PART_PAUSES,
    .accepts = SCOPE_TIME | SCOPE_AXES,
    .needs_seconds = true,
    .columns = &COLUMNS,
    .answer = gc_answer,
    .restore = gc_restore,
    .sketch = gc_sketch,
    .tabulate = tabulate_bands,
    .put_fields = gc_fields,
    .put_rows = put_rows_by_key,
    .report_lead = "Collector",
};
