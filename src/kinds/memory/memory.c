/* What GHC's heap holds, uses and keeps alive, as the runtime reports it at each collection. */
#include "analysis/advice/remarks.h"
#include "analysis/advice/stalls.h"
#include "kinds/fields.h"
#include "kinds/memory/peak.h"
#include "kinds/tables.h"
#include "profile/rts.h"

#include <math.h>

typedef struct {
    double wall_seconds, gc_seconds, census_seconds;
    PeakFacts peak;
} MemoryFacts;

static Peak peak_in(const Answer *answer)
{
    return peak_of(answer, &((const MemoryFacts *)answer->details)->peak);
}

static double gc_share(const MemoryFacts *facts)
{
    return facts->wall_seconds > 0 ? facts->gc_seconds / facts->wall_seconds : 0;
}

/* The readings of one collection are logged microseconds apart, and make one instant. */
static const Nanos SAME_COLLECTION = 500 * UINT64_C(1000);

typedef struct {
    Nanos time;
    uint64_t values[GAUGE_COUNT];
} Instant;

/* Merges the gauges into an array of Instant. A gauge without a new reading keeps its last. */
static GArray *merge_gauges(const Profile *profile)
{
    GArray *readings[GAUGE_COUNT];
    guint next[GAUGE_COUNT] = {0};
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        readings[gauge] = trace_sorted(&profile->gauges[gauge]);
        const Reading sentinel = {UINT64_MAX, 0};
        g_array_append_val(readings[gauge], sentinel);
    }
    GArray *instants = g_array_new(FALSE, FALSE, sizeof(Instant));
    for (Instant instant = {0};; g_array_append_val(instants, instant)) {
        instant.time = UINT64_MAX;
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            instant.time =
                MIN(instant.time, g_array_index(readings[gauge], Reading, next[gauge]).time);
        }
        if (instant.time == UINT64_MAX) {
            break;
        }
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            const Reading *reading = &g_array_index(readings[gauge], Reading, next[gauge]);
            if (reading->time - instant.time <= SAME_COLLECTION) {
                instant.values[gauge] = reading->value;
                next[gauge]++;
            }
        }
    }
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        g_array_unref(readings[gauge]);
    }
    return instants;
}

static void fill_lines(const Timeline *timeline, Answer *answer, const Instant *instants)
{
    for (size_t i = 0; i < answer->count; i++) {
        timeline_set_time(timeline, answer, i, instants[i].time);
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            answer->totals[i] = MAX(answer->totals[i], instants[i].values[gauge]);
        }
    }
    g_autofree double *weights = answer_weights(answer);
    answer_measure_totals(answer, weights);
    for (Gauge gauge = GAUGE_COUNT; gauge-- > 0;) {
        if (timeline->profile->gauges[gauge].count == 0) {
            continue;
        }
        uint64_t *values = g_new(uint64_t, answer->count);
        for (size_t i = 0; i < answer->count; i++) {
            values[i] = instants[i].values[gauge];
        }
        const GaugeNames *names = &GAUGE_NAMES[gauge];
        answer_add_band(answer, band_named(names->key, names->label, names->meaning), values,
                        weights);
    }
    answer->band_count = answer->bands->len;
}

static void total_row(void *context, size_t row, const Entry *entries, size_t count)
{
    Reading *reading = &g_array_index((GArray *)context, Reading, row);
    for (size_t i = 0; i < count; i++) {
        reading->value += entries[i].value;
    }
}

static void add_profiled_total(const Timeline *timeline, Answer *answer)
{
    const Samples *censuses = timeline->profile->censuses;
    if (samples_entry_count(censuses) == 0 || timeline->profile->census_times_false) {
        return;
    }
    const guint count = (guint)samples_row_count(censuses);
    g_autoptr(GArray) totals = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Reading)), count);
    for (guint i = 0; i < count; i++) {
        g_array_index(totals, Reading, i).time = samples_rows(censuses)[i].time;
    }
    samples_visit(censuses, 0, count, total_row, totals);
    timeline_add_overlay(timeline, answer,
                         (Overlay){.key = "profiled",
                                   .label = "profiled total",
                                   .detail = "what the heap chart shows"},
                         totals);
}

static double elapsed(const Profile *profile, ClockKind kind, Nanos from, Nanos to)
{
    g_autoptr(Clock) clock = clock_new(profile, kind);
    return clock_reading(clock, to) - clock_reading(clock, from);
}

/* Splits the run's time as +RTS -s does: censuses count as GC, except in a -prof build. */
static MemoryFacts measure_run(const Timeline *timeline, Nanos peak_time)
{
    const Profile *profile = timeline->profile;
    Nanos from = 0;
    Nanos to = 0;
    timeline_wall_window(timeline, &from, &to);
    MemoryFacts facts = {.wall_seconds = (double)(to - from) / NANOS_PER_SECOND,
                         .peak = peak_facts(profile, peak_time)};
    if (profile->origin.profiling_build) {
        facts.census_seconds =
            fmax(0, facts.wall_seconds - elapsed(profile, CLOCK_PROGRAM, from, to));
    }
    facts.gc_seconds = fmax(0, facts.wall_seconds - facts.census_seconds -
                                   elapsed(profile, CLOCK_MUTATOR, from, to));
    return facts;
}

static char *headline_of(const Answer *answer, const MemoryFacts *facts)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *line = series_at(answer->bands, i);
        text_join_printf(text, ", ", "%s%s %s", i == 0 ? "Peak " : "", band_key(&line->name),
                         show_value(&answer->notation, (double)line->peak).text);
    }
    if (answer->runtime.allocated > 0) {
        text_join_printf(text, " · ", "%s allocated",
                         show_value(&answer->notation, (double)answer->runtime.allocated).text);
    }
    if (gc_share(facts) > 0) {
        text_join_printf(
            text, " · ", "%s of the wall time in GC%s", show_percent(gc_share(facts)).text,
            answer->overlays->len > 0 && facts->census_seconds == 0 ? " and censuses" : "");
    }
    return g_string_free(text, FALSE);
}

static void name_memory(Answer *answer, MemoryFacts facts)
{
    answer->details = g_memdup2(&facts, sizeof facts);
    answer->free_details = g_free;
    answer->subject = "memory held and used";
    answer->headline = text_take(answer->text, headline_of(answer, &facts));
}

static bool memory_restore(const json_t *root, Answer *answer)
{
    const json_t *facts = json_object_get(root, "memory");
    answer->runtime.allocated = member_count(facts, "allocated");
    for (guint i = 0; i < answer->bands->len; i++) {
        const Series *line = series_at(answer->bands, i);
        if (g_str_equal(band_key(&line->name), GAUGE_NAMES[GAUGE_HEAP].key)) {
            answer->runtime.heap_size = line->peak;
        } else if (g_str_equal(band_key(&line->name), GAUGE_NAMES[GAUGE_LIVE].key)) {
            answer->runtime.live = line->peak;
        }
    }
    name_memory(answer,
                (MemoryFacts){member_amount(facts, "wall_s"), member_amount(facts, "gc_s"),
                              member_amount(facts, "census_s"), peak_facts_stored(answer, facts)});
    return facts != NULL;
}

static bool memory_answer(const Timeline *timeline, Answer *answer, GError **error)
{
    g_autoptr(GArray) merged = merge_gauges(timeline->profile);
    if (merged->len == 0) {
        g_autofree char *why = rts_why_not_logged(&answer->origin, 'g');
        return error_set(
            error, ERROR_NO_DATA, "it holds no heap sizes: %s",
            text_or(why, "the runtime logged no collection; run for longer, or use a newer GHC"));
    }
    const Instant *instants = &g_array_index(merged, Instant, 0);
    size_t first = 0;
    size_t count = 0;
    for (size_t i = 0; i < merged->len; i++) {
        if (timeline_holds(timeline, clock_reading(timeline->clock, instants[i].time))) {
            if (count++ == 0) {
                first = i;
            }
        }
    }
    if (count == 0) {
        return timeline_fail_empty(timeline, answer, "garbage collection", instants[0].time,
                                   instants[merged->len - 1].time, error);
    }
    answer_set_count(answer, count);
    fill_lines(timeline, answer, instants + first);
    add_profiled_total(timeline, answer);
    remark_on_sizes(timeline, answer);
    remark_on_stalls(timeline, answer);
    name_memory(answer, measure_run(timeline, instants[first + answer_peak_index(answer)].time));
    return true;
}

static void memory_sketch(const Answer *answer, Sketch *sketch)
{
    static const FixedColour COLOURS[] = {{"heap", 0x8E5BD2, 3},
                                          {"blocks", 0xF2B134, 1},
                                          {"live", 0x3A6BD0, 2},
                                          {"resident", 0xD9463E, 0},
                                          {0}};
    const Peak peak = peak_in(answer);
    sketch_add_aside(sketch, peak_in_words(answer, &peak));
    sketch_add_aside(sketch, sketch->unspoken ? NULL : peak_advice(&peak));
    sketch_add_remarks(sketch, answer);
    sketch->nested = true;
    sketch->quantity = "memory";
    sketch->fixed_colours = COLOURS;
}

static void memory_fields(const Answer *answer, JsonWriter *json)
{
    const MemoryFacts *facts = answer->details;
    put_series_fields(answer, "bytes", NULL, json);
    put_remarks(json, answer);
    put_open(json, "memory", '{');
    put_count(json, "allocated", answer->runtime.allocated);
    put_number(json, "wall_s", facts->wall_seconds, 9);
    put_number(json, "gc_s", facts->gc_seconds, 9);
    put_number(json, "census_s", facts->census_seconds, 9);
    peak_facts_put(&facts->peak, json);
    put_number(json, "gc_share", gc_share(facts), 4);
    put_close(json, '}');
    const Peak peak = peak_in(answer);
    peak_put(answer, &peak, json);
}

static void memory_tabulate(const Answer *answer, const BandColumns *columns, GPtrArray *tables)
{
    const Peak peak = peak_in(answer);
    tabulate_bands(answer, columns, tables);
    peak_tabulate(answer, &peak, tables);
}

static void memory_find(const Answer *answer, const Judgement *judgement G_GNUC_UNUSED,
                        Paragraphs *findings)
{
    const Peak peak = peak_in(answer);
    paragraphs_add(findings, "At the peak", peak_in_words(answer, &peak), false);
    paragraphs_add(findings, "To hold less", peak_advice(&peak), false);
}

static void memory_report(const Answer *answer, const Judgement *judgement G_GNUC_UNUSED,
                          Report *report)
{
    const MemoryFacts *facts = answer->details;
    const Peak peak = peak_in(answer);
    const bool sampled = answer->runtime.resident > 0;
    report_key_figure(
        report, sampled ? "largest resident size" : "largest size of GHC's heap",
        show_value(&answer->notation, (double)(sampled ? answer->runtime.resident : answer->peak)));
    report_key_figure(report, "allocated",
                      show_value(&answer->notation, (double)answer->runtime.allocated));
    report_key_figure(report, "of the time in GC", show_percent(gc_share(facts)));
    report_fact(report, "Elapsed", g_strdup(show_seconds(facts->wall_seconds).text));
    paragraphs_add(report->findings, "At the peak", peak_in_words(answer, &peak), false);
    report->held_peak = answer->runtime.heap_size;
}

const ChartKind MEMORY_CHART = {
    .name = "memory",
    .stands_in = true,
    .needs = PART_MEMORY,
    .accepts = SCOPE_TIME | SCOPE_AXES | SCOPE_BASELINE,
    .columns = &SIZE_COLUMNS,
    .answer = memory_answer,
    .restore = memory_restore,
    .sketch = memory_sketch,
    .find = memory_find,
    .tabulate = memory_tabulate,
    .put_fields = memory_fields,
    .put_rows = put_rows_by_key,
    .report = memory_report,
};
